//! A search whose states are shared out among workers that have no memory in common.
//!
//! Each state has one owner, which alone knows whether it is new. The workers go through the same
//! turns, and in each round of a turn they expand some states and send the results to their owners.

mod hashed;
mod mesh;
mod two_bits;

use std::sync::Mutex;

use mesh::Rounds;
pub use mesh::{Mesh, Parcel};

use super::census::{SAMPLES, two_bits_after};
use super::{Schedule, Tally};
use crate::declare::{Declaration, Moves};
use crate::drive::Starts;
use crate::error::Outcome;
use crate::limits::Shared;

/// A worker ends a round after about so many expansions and results. That bounds every buffer on
/// the way to another worker.
const ROUND: usize = 1 << 16;

/// A test that the workers of one process take turns with.
pub(crate) type SharedGoal<'a, S> = Mutex<Box<dyn FnMut(&S) -> bool + Send + 'a>>;

/// What every worker knows at the end.
pub struct Gathered<S: Moves> {
    pub(crate) tally: Tally<S, S::Cost>,
    /// The states from a start to a goal, whose cost is that of the last layer.
    pub(crate) route: Vec<S>,
}

/// What the workers of one process have in common.
pub(crate) struct Process<'a, 'w, 'g, S: Moves + 'w> {
    pub problem: &'a Declaration<'w, S>,
    pub starts: &'a Starts<S, S::Cost>,
    /// `None` for a census.
    pub goal: Option<&'a SharedGoal<'g, S>>,
    pub threads: usize,
}

impl<'w, S: Moves + 'w> Process<'_, 'w, '_, S> {
    /// Does one worker's part.
    pub fn work(&self, mesh: &mut dyn Mesh<S>, shared: &Shared<'_, '_>) -> Outcome<Gathered<S>> {
        let (keeps_count, processes) =
            (mesh.index() % self.threads == 0, mesh.workers() / self.threads);
        let rounds = &mut Rounds { mesh, shared, keeps_count, trial: u64::MAX };

        // All must choose alike, so the tightest limit counts.
        let before = shared.with(|budget| Ok(budget.spent()))?;
        let rooms = rounds.broadcast(shared.with(|budget| Ok(budget.room()))?, Vec::new())?;
        let room = rooms.iter().map(|parcel| parcel.report[0]).min().unwrap_or(0);
        let two_bits = two_bits_after(self.problem, room.saturating_mul(processes as u64))
            .filter(|_| self.goal.is_none() && self.starts.costs.is_empty());

        rounds.trial = two_bits.map_or(u64::MAX, |(_, trial)| trial);
        let mut gathered = self.search_hashed(rounds)?;
        if let Some((count, _)) = two_bits.filter(|_| rounds.trial == 0) {
            // The first round sees every table dropped, and the second the budget rewound.
            rounds.broadcast(0, Vec::new())?;
            shared.with(|budget| Ok(keeps_count.then(|| budget.rewind(before))))?;
            rounds.broadcast(0, Vec::new())?;
            rounds.trial = u64::MAX;
            gathered.tally = self.count_in_two_bits(count, rounds)?;
        }
        let samples = rounds.broadcast(0, std::mem::take(&mut gathered.tally.farthest))?;
        gathered.tally.farthest =
            samples.into_iter().flat_map(|it| it.states).take(SAMPLES).collect();
        Ok(gathered)
    }

    fn schedule(&self, shared: &Shared<'_, '_>) -> Outcome<Schedule<'_, S, S::Cost>> {
        shared.with(|budget| Schedule::new(self.starts, S::__DECLARED, budget))
    }
}
