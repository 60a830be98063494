//! The moves of a problem as plain lists, for the algorithms that go over them many times.

use std::ops::Range;

use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;

/// For each vertex from 0, the arcs that leave it. An arc is known by its index in `all`.
#[derive(Clone)]
pub(crate) struct Arcs<C> {
    /// Where each vertex's arcs end.
    pub ends: Vec<u32>,
    pub all: Vec<Arc<C>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Arc<C> {
    pub to: u32,
    pub cost: C,
}

impl<C: Copy> Arcs<C> {
    pub const NONE: Self = Self { ends: Vec::new(), all: Vec::new() };

    pub fn vertices(&self) -> usize {
        self.ends.len()
    }

    /// The indices of the arcs that leave a vertex.
    #[inline(always)]
    pub fn span(&self, vertex: u32) -> Range<usize> {
        let first = vertex.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        first as usize..self.ends[vertex as usize] as usize
    }

    #[inline(always)]
    pub fn from(&self, vertex: u32) -> &[Arc<C>] {
        &self.all[self.span(vertex)]
    }

    /// The same arcs, each turned round.
    pub fn reversed(&self, budget: &mut Budget<'_>) -> Outcome<Self> {
        // Each entry counts up from where its vertex's arcs begin.
        let mut ends = budget.zeroed(0_u32, self.vertices())?;
        self.all.iter().for_each(|arc| ends[arc.to as usize] += 1);
        ends.iter_mut().fold(0, |first, count| first + std::mem::replace(count, first));
        let mut all = budget.copy(&self.all)?;
        budget.for_each(0..self.vertices() as u32, |from, _| {
            for &Arc { to, cost } in self.from(from) {
                all[ends[to as usize] as usize] = Arc { to: from, cost };
                ends[to as usize] += 1;
            }
            Ok(())
        })?;
        Ok(Self { ends, all })
    }

    /// For each vertex, whether arcs lead to it from one of `sources`.
    pub fn reached_from(&self, sources: &[u32], budget: &mut Budget<'_>) -> Outcome<Vec<bool>> {
        let (mut is_reached, mut stack) =
            (budget.zeroed(false, self.vertices())?, budget.copy(sources)?);
        for &source in sources {
            is_reached[source as usize] = true;
        }
        while let Some(from) = stack.pop() {
            for arc in self.from(from) {
                if !std::mem::replace(&mut is_reached[arc.to as usize], true) {
                    budget.push(&mut stack, arc.to)?;
                }
            }
            budget.tick()?;
        }
        budget.free(stack);
        Ok(is_reached)
    }

    /// The strongly connected components, by Tarjan's algorithm. It gives the component of each
    /// vertex, and the vertices in order of those. No arc leads to an earlier component.
    pub fn strong_components(&self, budget: &mut Budget<'_>) -> Outcome<[Vec<u32>; 2]> {
        // A mark is 0 until the vertex is seen, and then the lowest height on `open` that it is
        // known to reach. At last it is a component, and those count down from above all heights.
        let (mut marks, mut component) = (budget.zeroed(0, self.vertices())?, u32::MAX);
        let (mut order, mut open, mut path) = (Vec::new(), Vec::new(), Vec::new());
        budget.reserve(&mut order, self.vertices())?;
        for root in 0..self.vertices() as u32 {
            let mut unseen = Some(root).filter(|&root| marks[root as usize] == 0);
            loop {
                if let Some(vertex) = unseen {
                    budget.push(&mut open, vertex)?;
                    marks[vertex as usize] = open.len() as u32;
                    budget.push(
                        &mut path,
                        (vertex, open.len() as u32, self.span(vertex).start as u32),
                    )?;
                }
                let Some((vertex, height, next)) = path.last_mut() else { break };
                let (mut low, end) = (marks[*vertex as usize], self.ends[*vertex as usize]);
                unseen = None;
                while *next < end && unseen.is_none() {
                    let to = self.all[*next as usize].to;
                    match marks[to as usize] {
                        0 => unseen = Some(to),
                        mark => (low, *next) = (low.min(mark), *next + 1),
                    }
                }
                marks[*vertex as usize] = low;
                if unseen.is_none() {
                    if low == *height {
                        for member in open.drain(low as usize - 1..).rev() {
                            marks[member as usize] = component;
                            order.push(member);
                        }
                        component -= 1;
                    }
                    path.pop();
                }
                budget.tick()?;
            }
        }
        for mark in &mut marks {
            *mark -= component + 1;
        }
        order.reverse();
        budget.free(open);
        budget.free(path);
        Ok([marks, order])
    }

    pub fn free(self, budget: &mut Budget<'_>) {
        budget.free(self.ends);
        budget.free(self.all);
    }
}
