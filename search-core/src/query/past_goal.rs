//! A search that remembers every cost, and goes a little past its goal.

use std::collections::HashMap;

use super::goal::is_hopeless;
use super::{Call, Goal, Query};
use crate::answer::Path;
use crate::declare::{Declaration, Moves};
use crate::drive::Chosen;
use crate::engine::StopAlways;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::store::Link;

pub(crate) struct PastGoal<'w, 'r, S: Moves + 'w> {
    pub problem: Declaration<'w, S>,
    pub budget: Budget<'r>,
    pub max_cost: Option<S::Cost>,
    pub starts: Vec<S>,
    pub path: Option<Path<S>>,
    /// The least cost of each settled state.
    pub settled: HashMap<S, S::Cost>,
}

impl<'w, 'r, S: Moves + 'w> PastGoal<'w, 'r, S> {
    /// Settles states up to the nearest goal, and then `extra` more.
    pub fn run(query: Query<'w, 'r, S, impl Goal<S>>, mut extra: usize) -> Outcome<Self> {
        Call::DRAW_DOT.check::<S>()?;
        let Query { search, mut goal } = query;
        let (problem, begun, mut budget) = search.begin()?;
        let (starts, max_cost) = (budget.copy(&begun.states)?, begun.max_cost);
        let hopeless = is_hopeless(&goal, &starts, &problem);
        let mut search = Chosen::<S, _, (), Link>::new(&problem);
        search.start(&problem, begun, &mut budget)?;
        let (mut path, mut settled) = (None, HashMap::new());
        while let Some(next) = search.next_goal(&problem, &mut StopAlways::<true>, &mut budget)? {
            if hopeless || path.is_some() {
                let Some(fewer) = extra.checked_sub(1) else { break };
                extra = fewer;
            } else if goal.accepts(&next.state) {
                let (end, first) =
                    ((search.trail(), next.link, next.cost), |it: &S| search.start_cost(it));
                path = Some(Path::traced(&problem, end, first, false, &mut budget)?);
            }
            // A map that has just grown is half empty.
            budget.claim(2 * size_of::<(S, S::Cost)>() as u64)?;
            settled.insert(next.state, next.cost);
        }
        Ok(Self { problem, budget, max_cost, starts, path, settled })
    }
}
