//! How the workers of a partitioned search talk to each other: in rounds, all with all.

use crate::error::{Outcome, SearchError, invalid};
use crate::limits::{Budget, Share, Shared};

/// A state's owner in the high half, and its place among that owner's states in the low half.
pub(super) type Address = u64;
pub(super) const NOWHERE: Address = Address::MAX;

/// What one worker sends another in a round.
#[derive(Clone)]
pub struct Parcel<S> {
    /// Numbers that are the same in all of the sender's parcels.
    pub report: [u64; 3],
    /// The numbers of states, or the addresses of their parents.
    pub words: Vec<u64>,
    /// States that have no numbers.
    pub states: Vec<S>,
}

/// One worker's connection to all, itself included.
pub trait Mesh<S> {
    /// Which worker this is, from 0. Those of one process are neighbours.
    fn index(&self) -> usize;

    /// How many there are.
    fn workers(&self) -> usize;

    /// The hash that all workers agree on, which decides who owns a state.
    fn hasher(&self) -> fn(&S) -> u64;

    /// Sends one parcel to each worker, and gives one from each, in their order. While it waits it
    /// calls `idle` a few times a second. `None` says that the search has failed, for a reason that
    /// the mesh knows.
    fn exchange(
        &mut self,
        parcels: Vec<Parcel<S>>,
        idle: &mut dyn FnMut() -> Result<(), SearchError>,
    ) -> Option<Vec<Parcel<S>>>;
}

/// A worker's news after its part in a round.
pub(super) struct News {
    /// Whether it has expanded anything, so that another round is needed.
    pub is_busy: bool,
    pub discovered: u64,
    pub goal: Address,
}

pub(super) struct Rounds<'a, 'b, 'r, S> {
    pub mesh: &'a mut dyn Mesh<S>,
    pub shared: &'a Shared<'b, 'r>,
    /// Whether this worker counts the states of all against its process's limit.
    pub keeps_count: bool,
    /// How many more states may be discovered before the search is given up for a better one.
    pub trial: u64,
}

impl<'a, 'b, 'r, S: Clone> Rounds<'a, 'b, 'r, S> {
    /// Sends one parcel to everybody.
    pub fn broadcast(&mut self, word: u64, states: Vec<S>) -> Outcome<Vec<Parcel<S>>> {
        let parcel = Parcel { report: [word, 0, 0], words: Vec::new(), states };
        self.exchange(vec![parcel; self.mesh.workers()])
    }

    /// Runs the rounds of a turn, and gives the news of all workers together. In each, `step` takes
    /// in the last round's parcels and fills those of the next.
    pub fn turn(
        &mut self,
        cost: f64,
        mut step: impl FnMut(Vec<Parcel<S>>, &mut [Parcel<S>], &mut Share<'a, 'b, 'r>) -> Outcome<News>,
    ) -> Outcome<News> {
        let (mut inbox, mut share) = (Vec::new(), self.shared.share(cost));
        let mut all = News { is_busy: true, discovered: 0, goal: NOWHERE };
        while all.is_busy && all.goal == NOWHERE && self.trial > 0 {
            let empty = Parcel { report: [0; 3], words: Vec::new(), states: Vec::new() };
            let mut parcels = vec![empty; self.mesh.workers()];
            let News { is_busy, discovered, goal } = step(inbox, &mut parcels, &mut share)?;
            for parcel in &mut parcels {
                parcel.report = [is_busy.into(), discovered, goal];
            }
            inbox = self.exchange(parcels)?;

            let reports = |place: usize| inbox.iter().map(move |parcel| parcel.report[place]);
            let discovered = reports(1).sum();
            all.is_busy = reports(0).any(|is_busy| is_busy > 0);
            all.discovered += discovered;
            all.goal = reports(2).fold(NOWHERE, Address::min);
            self.trial = self.trial.saturating_sub(discovered);
            share.count(if self.keeps_count { discovered } else { 0 })?;
            share.report()?;
        }
        Ok(all)
    }

    fn exchange(&mut self, parcels: Vec<Parcel<S>>) -> Outcome<Vec<Parcel<S>>> {
        let mut idle = || Ok(self.shared.with(Budget::check_time)?);
        self.mesh.exchange(parcels, &mut idle).ok_or_else(|| invalid("another worker has failed"))
    }
}
