//! The arcs between numbered nodes, grouped by the node that they leave.

use crate::budget::Budget;
use crate::error::Outcome;
use crate::problem::Deadline;

/// Each arc is the node that it enters, and a value such as its cost.
#[derive(Clone)]
pub(crate) struct Arcs<T> {
    /// Where the arcs of each node end, and those of the next begin.
    ends: Vec<u32>,
    arcs: Vec<(u32, T)>,
}

impl<T: Copy> Arcs<T> {
    pub fn new() -> Self {
        Self { ends: Vec::new(), arcs: Vec::new() }
    }

    /// Adds an arc to the node that is being listed.
    #[inline(always)]
    pub fn push(&mut self, to: u32, value: T, budget: &mut Budget<'_>) -> Outcome {
        budget.push(&mut self.arcs, (to, value))
    }

    /// Ends the node that is being listed.
    #[inline(always)]
    pub fn end_node(&mut self, budget: &mut Budget<'_>) -> Outcome {
        budget.push(&mut self.ends, self.arcs.len() as u32)
    }

    pub fn nodes(&self) -> usize {
        self.ends.len()
    }

    #[inline(always)]
    pub fn from(&self, node: u32) -> &[(u32, T)] {
        let first = node.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.arcs[first as usize..self.ends[node as usize] as usize]
    }

    /// The same arcs, each turned round.
    pub fn reversed(&self, budget: &mut Budget<'_>) -> Outcome<Self> {
        let (mut ends, mut arcs) = (budget.zeroed(0_u32, self.nodes())?, Vec::new());
        budget.reserve(&mut arcs, self.arcs.len())?;
        arcs.extend_from_slice(&self.arcs);
        for &(to, _) in &self.arcs {
            ends[to as usize] += 1;
        }
        // Each node's count turns into its first place, which grows into its end as it is filled.
        ends.iter_mut().fold(0, |first, end| first + std::mem::replace(end, first));
        budget.for_each(0..self.nodes() as u32, |from, _| {
            for &(to, value) in self.from(from) {
                arcs[ends[to as usize] as usize] = (from, value);
                ends[to as usize] += 1;
            }
            Ok(())
        })?;
        Ok(Self { ends, arcs })
    }

    pub fn free(self, budget: &mut Budget<'_>) {
        budget.free(self.ends);
        budget.free(self.arcs);
    }
}
