//! Searches from both ends. The moves are reversible, so both sides use the same.

mod bfs;
mod dijkstra;

pub(crate) use bfs::bidirectional_bfs;
pub(crate) use dijkstra::bidirectional_dijkstra;

use super::{Link, Trail};
use crate::error::{Outcome, SearchError};
use crate::moves::{Moves, Problem};

/// A cheapest route, in two halves that end in the same state.
pub(crate) struct Meeting<S> {
    pub from_start: Vec<S>,
    pub from_goal: Vec<S>,
}

impl<S: Moves> Meeting<S> {
    fn at(middle: &S, trails: [&Trail<S>; 2]) -> Self {
        let [from_start, from_goal] = trails.map(|trail| {
            // A state's last entry in a trail is its cheapest.
            let link = trail.states().rposition(|state| state == middle);
            link.map_or_else(Vec::new, |link| trail.route(link as Link))
        });
        Self { from_start, from_goal }
    }
}

/// Holds the first states of a debug build to the promise of `reversible`.
#[derive(Default)]
struct Audit {
    checked: usize,
}

impl Audit {
    const STATES: usize = 256;

    #[inline(always)]
    fn check_undoing<S: Moves>(&mut self, problem: &Problem<'_, S>, from: &S) -> Outcome {
        if !cfg!(debug_assertions) || self.checked == Self::STATES || !problem.valid(from) {
            return Ok(());
        }
        self.checked += 1;
        for step in problem.steps(from, 0, |_| true)? {
            let undoing = problem.steps(&step.state, 0, |back| back == from)?;
            if !undoing.iter().any(|back| back.cost == step.cost) {
                return Err(SearchError::NotReversible { name: S::__name(&step.via) }.into());
            }
        }
        Ok(())
    }
}
