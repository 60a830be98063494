//! Labels that rule out most trips that have no path.

use super::{Length, NONE};
use crate::budget::Budget;
use crate::error::Outcome;
use crate::problem::Deadline;
use crate::store::Arcs;

#[derive(Clone)]
pub(super) struct Components {
    /// For each vertex, its strongly connected component. No arc leads to an earlier one.
    strong: Vec<u32>,
    /// For each of those, the component that it lies in if arcs are taken both ways.
    weak: Vec<u32>,
}

impl Components {
    /// Kosaraju's algorithm. `arcs` has the moves, and then the same turned round.
    pub fn new(arcs: [&Arcs<Length>; 2], budget: &mut Budget<'_>) -> Outcome<Self> {
        let finished = finishing_order(arcs[0], budget)?;
        let strong = label(&arcs[1..], finished.iter().rev().copied(), budget)?;
        let by_vertex = label(&arcs, 0..finished.len() as u32, budget)?;
        let mut weak = budget.zeroed(0, strong.iter().max().map_or(0, |&it| it as usize + 1))?;
        strong.iter().zip(&by_vertex).for_each(|(&strong, &it)| weak[strong as usize] = it);
        budget.free(finished);
        budget.free(by_vertex);
        Ok(Self { strong, weak })
    }

    /// Numbers the vertices by their places in `order`.
    pub fn renumber(&mut self, order: &[u32], budget: &mut Budget<'_>) -> Outcome {
        let old = budget.copy(&self.strong)?;
        self.strong.iter_mut().zip(order).for_each(|(new, &vertex)| *new = old[vertex as usize]);
        budget.free(old);
        Ok(())
    }

    /// The weak component of a vertex, which is less than the number of vertices.
    #[inline]
    pub fn of(&self, vertex: u32) -> u32 {
        self.weak[self.strong[vertex as usize] as usize]
    }

    /// `false` only where there is no path.
    #[inline]
    pub fn may_join(&self, from: u32, to: u32) -> bool {
        self.strong[from as usize] <= self.strong[to as usize] && self.of(from) == self.of(to)
    }
}

/// The vertices in the order in which a depth-first search leaves them.
fn finishing_order(arcs: &Arcs<Length>, budget: &mut Budget<'_>) -> Outcome<Vec<u32>> {
    let (mut finished, mut stack) = (Vec::new(), Vec::new());
    let mut is_seen = budget.zeroed(false, arcs.vertices())?;
    for root in 0..arcs.vertices() as u32 {
        let mut next = Some(root);
        while let Some(vertex) = next {
            if !std::mem::replace(&mut is_seen[vertex as usize], true) {
                budget.push(&mut stack, (vertex, arcs.from(vertex).iter()))?;
            }
            while let Some((vertex, _)) = stack.pop_if(|(_, rest)| rest.len() == 0) {
                budget.push(&mut finished, vertex)?;
            }
            next = stack.last_mut().and_then(|(_, rest)| rest.next()).map(|arc| arc.to);
            budget.tick()?;
        }
    }
    budget.free(stack);
    budget.free(is_seen);
    Ok(finished)
}

/// Gives each root that has no label the next one, and so all that it reaches without one.
fn label(
    arcs: &[&Arcs<Length>],
    roots: impl Iterator<Item = u32>,
    budget: &mut Budget<'_>,
) -> Outcome<Vec<u32>> {
    let (mut labels, mut stack) = (budget.zeroed(NONE, arcs[0].vertices())?, Vec::new());
    let mut next = 0;
    for root in roots {
        if labels[root as usize] != NONE {
            continue;
        }
        labels[root as usize] = next;
        budget.push(&mut stack, root)?;
        while let Some(from) = stack.pop() {
            for arc in arcs.iter().flat_map(|arcs| arcs.from(from)) {
                if labels[arc.to as usize] == NONE {
                    labels[arc.to as usize] = next;
                    budget.push(&mut stack, arc.to)?;
                }
            }
            budget.tick()?;
        }
        next += 1;
    }
    budget.free(stack);
    Ok(labels)
}
