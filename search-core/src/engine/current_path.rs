//! The path of a depth-first search, which can tell at once whether it holds a state.

use std::hash::Hash;

use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;
use crate::store::StateHash;

/// A hash table with chains. States leave last in, first out, so each leaves from a chain's head.
pub(super) struct CurrentPath<S> {
    nodes: Vec<Node<S>>,
    /// For each hash, the depth of the last state that has it. A power of two of them.
    heads: Vec<usize>,
    hasher: StateHash,
}

struct Node<S> {
    state: S,
    chain: usize,
    /// The depth of the state before it in that chain.
    earlier: usize,
}

/// Ends a chain.
const NONE: usize = usize::MAX;

impl<S: Clone + Eq + Hash> CurrentPath<S> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), heads: Vec::new(), hasher: StateHash::new() }
    }

    #[inline(always)]
    fn chain(&self, state: &S) -> usize {
        self.hasher.hash(state) as usize & (self.heads.len() - 1)
    }

    #[inline(always)]
    pub fn holds(&self, state: &S) -> bool {
        self.chain_holds(self.chain(state), state)
    }

    #[inline(always)]
    fn chain_holds(&self, chain: usize, state: &S) -> bool {
        let last = self.nodes.get(self.heads[chain]);
        std::iter::successors(last, |it| self.nodes.get(it.earlier)).any(|it| it.state == *state)
    }

    /// The state before the last. Undoing a move is the commonest cycle, and the cheapest to see.
    #[inline(always)]
    pub fn previous(&self) -> Option<&S> {
        self.nodes.iter().nth_back(1).map(|node| &node.state)
    }

    /// Backs up to `depth` states, and goes on to `state` unless those hold it already.
    #[inline(always)]
    pub fn enter(&mut self, depth: usize, state: &S, budget: &mut Budget<'_>) -> Outcome<bool> {
        for left in self.nodes[depth..].iter().rev() {
            self.heads[left.chain] = left.earlier;
        }
        self.nodes.truncate(depth);
        if depth == self.heads.len() {
            self.grow(budget)?;
        }
        let chain = self.chain(state);
        if self.chain_holds(chain, state) {
            return Ok(false);
        }
        let earlier = std::mem::replace(&mut self.heads[chain], depth);
        budget.push(&mut self.nodes, Node { state: state.clone(), chain, earlier })?;
        Ok(true)
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget<'_>) -> Outcome {
        let len =
            budget.first_capacity::<usize>(8192).next_power_of_two().max(2 * self.heads.len());
        budget.free(std::mem::take(&mut self.heads));
        self.heads = budget.zeroed(NONE, len)?;
        budget.for_each(0..self.nodes.len(), |depth, _| {
            let chain = self.chain(&self.nodes[depth].state);
            self.nodes[depth].chain = chain;
            self.nodes[depth].earlier = std::mem::replace(&mut self.heads[chain], depth);
            Ok(())
        })
    }

    pub fn into_states(self) -> Vec<S> {
        self.nodes.into_iter().map(|node| node.state).collect()
    }
}
