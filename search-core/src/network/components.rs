//! Labels that rule out most trips that have no path.

use super::{Length, NONE};
use crate::error::Outcome;
use crate::limits::Budget;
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
    /// `arcs` has the moves, and then the same turned round.
    pub fn new(arcs: [&Arcs<Length>; 2], budget: &mut Budget<'_>) -> Outcome<Self> {
        let [strong, order] = arcs[0].strong_components(budget)?;
        let by_vertex = weak_components(arcs, budget)?;
        let mut weak = budget.zeroed(0, strong.iter().max().map_or(0, |&it| it as usize + 1))?;
        strong.iter().zip(&by_vertex).for_each(|(&strong, &it)| weak[strong as usize] = it);
        budget.free(order);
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

/// The component of each vertex, if arcs are taken both ways.
fn weak_components(arcs: [&Arcs<Length>; 2], budget: &mut Budget<'_>) -> Outcome<Vec<u32>> {
    let (mut labels, mut stack) = (budget.zeroed(NONE, arcs[0].vertices())?, Vec::new());
    let mut next = 0;
    for root in 0..labels.len() as u32 {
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
