//! A problem written out: its states in a list, and its moves as arcs between their places.
//!
//! Algorithms that look at a move many times, or from its far end, work on this.

use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::Outcome;
use crate::problem::{Deadline, Problem};
use crate::space::{Bounds, SearchSpace};
use crate::store::{Arcs, Index};

pub(crate) struct Explored<S, C> {
    /// The distinct starts, and then the other states. A state's place is its node.
    pub states: Vec<S>,
    /// Those of each node are in the order of its moves. Loops and parallel arcs are among them.
    pub arcs: Arcs<C>,
    pub index: Index<S>,
}

impl<S: SearchSpace, C: Cost> Explored<S, C> {
    /// Lists the starts, which must be within bounds, and every state that they reach.
    pub fn reachable<'s>(
        problem: &impl Problem<State = S, Cost = C>,
        starts: impl IntoIterator<Item = &'s S>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self>
    where
        S: 's,
    {
        let (mut states, mut arcs, mut index) = (Vec::new(), Arcs::new(), Index::empty());
        let bounds = problem.bounds();
        budget.for_each(starts, |start, budget| {
            index.place(bounds, &mut states, start.clone(), budget).map(drop)
        })?;
        let mut counted = 0;
        while let Some(from) = states.get(arcs.nodes()).cloned() {
            problem.successors(
                &from,
                C::ZERO_COST,
                None,
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, step, budget| {
                    if !problem.admits(&next) {
                        return Ok(());
                    }
                    let to = index.place(bounds, &mut states, next, budget)?;
                    arcs.push(to, step, budget)
                },
            )?;
            arcs.end_node(budget)?;
            budget.spend((states.len() - counted) as u64, 0.0)?;
            counted = states.len();
        }
        Ok(Self { states, arcs, index })
    }

    /// The node of a state that is listed.
    #[inline]
    pub fn node(&self, bounds: &Bounds<S>, state: &S) -> Option<u32> {
        self.index.get(bounds, state)
    }
}
