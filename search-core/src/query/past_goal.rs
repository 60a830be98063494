//! A search that remembers every cost, and goes a little past its goal.

use std::collections::HashMap;

use super::goal::is_hopeless;
use super::sweep::Sweep;
use super::{Goal, Query};
use crate::answer::Path;
use crate::cost::Key;
use crate::engine::Context;
use crate::error::Outcome;
use crate::moves::Moves;
use crate::table::Marks;

pub(crate) struct PastGoal<'w, 'r, S: Moves + 'w> {
    pub cx: Context<'w, 'r, S>,
    pub starts: Vec<S>,
    pub path: Option<Path<S>>,
    /// The least cost of each settled state.
    pub settled: HashMap<S, Key>,
}

impl<'w, 'r, S: Moves + 'w> PastGoal<'w, 'r, S> {
    /// Settles states up to the nearest goal, and then `extra` more.
    pub fn run(query: Query<'w, 'r, S, impl Goal<S>>, mut extra: usize) -> Outcome<Self> {
        let Query { search, mut goal } = query;
        let (mut cx, starts) = search.begin()?;
        let hopeless = is_hopeless(&goal, &starts, &cx);
        let mut sweep = Sweep::<S, Marks, true>::new(&mut cx, starts.clone())?;
        let (mut path, mut settled) = (None, HashMap::new());
        while let Some(hit) = sweep.run(&mut cx, |_| true)? {
            if hopeless || path.is_some() {
                let Some(fewer) = extra.checked_sub(1) else { break };
                extra = fewer;
            } else if goal.accepts(&hit.state) {
                path = Some(Path::replay(&cx.problem, &sweep.trail().route(hit.link), hit.cost)?);
            }
            // A map that has just grown is half empty.
            cx.budget.claim(2 * size_of::<(S, Key)>() as u64)?;
            settled.insert(hit.state, hit.cost);
        }
        Ok(Self { cx, starts, path, settled })
    }
}
