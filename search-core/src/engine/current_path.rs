//! The path of a depth-first search, which can tell at once whether it holds a state.

use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;

/// A hash table with chains. States leave last in, first out, so each leaves from a chain's head.
pub(super) struct CurrentPath<S> {
    nodes: Vec<Node<S>>,
    /// For each hash, the depth of the last state that has it. A power of two of them.
    heads: Vec<usize>,
}

struct Node<S> {
    state: S,
    hash: u64,
    /// The depth of the state before it in that chain.
    earlier: usize,
}

/// Ends a chain.
const NONE: usize = usize::MAX;

impl<S: Eq> CurrentPath<S> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), heads: Vec::new() }
    }

    #[inline(always)]
    fn head(&mut self, hash: u64) -> &mut usize {
        let chain = hash as usize & (self.heads.len() - 1);
        &mut self.heads[chain]
    }

    #[inline(always)]
    pub fn holds(&self, state: &S, hash: u64) -> bool {
        let last = self.nodes.get(self.heads[hash as usize & (self.heads.len() - 1)]);
        std::iter::successors(last, |it| self.nodes.get(it.earlier)).any(|it| it.state == *state)
    }

    /// The state before the last. Undoing a move is the commonest cycle, and the cheapest to see.
    #[inline(always)]
    pub fn previous(&self) -> Option<&S> {
        self.nodes.iter().nth_back(1).map(|node| &node.state)
    }

    /// Backs up to `depth` states, and goes on to `state` unless those hold it already.
    #[inline(always)]
    pub fn enter(
        &mut self,
        depth: usize,
        (state, hash): (S, u64),
        budget: &mut Budget<'_>,
    ) -> Outcome<bool> {
        for left in (depth..self.nodes.len()).rev() {
            *self.head(self.nodes[left].hash) = self.nodes[left].earlier;
        }
        self.nodes.truncate(depth);
        if depth == self.heads.len() {
            self.grow(budget)?;
        }
        if self.holds(&state, hash) {
            return Ok(false);
        }
        let earlier = std::mem::replace(self.head(hash), depth);
        budget.push(&mut self.nodes, Node { state, hash, earlier })?;
        Ok(true)
    }

    #[inline(always)]
    pub fn last(&self) -> &S {
        &self.nodes[self.nodes.len() - 1].state
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget<'_>) -> Outcome {
        let len =
            budget.first_capacity::<usize>(8192).next_power_of_two().max(2 * self.heads.len());
        budget.free(std::mem::take(&mut self.heads));
        self.heads = budget.zeroed(NONE, len)?;
        budget.for_each(0..self.nodes.len(), |depth, _| {
            self.nodes[depth].earlier = std::mem::replace(self.head(self.nodes[depth].hash), depth);
            Ok(())
        })
    }

    pub fn into_states(self) -> Vec<S> {
        self.nodes.into_iter().map(|node| node.state).collect()
    }
}
