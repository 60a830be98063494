//! What can be asked of a search on several threads.

use rayon::prelude::*;

use super::{Found, Reader, Threads};
use crate::declare::Moves;
use crate::drive::Starts;
use crate::error::Outcome;
use crate::limits::{Budget, Shared};
use crate::scale::census::Discovered;
use crate::scale::{Tally, tally};
use crate::space::Bounds;
use crate::store::{Parent, Table, width_for};

impl<'w, S: Moves + Send + Sync + 'w> Threads<'_, 'w, S>
where
    S::World<'w>: Sync,
{
    pub fn find<P: Parent + Send + Sync>(
        &self,
        starts: &Starts<S, S::Cost>,
        goal: &(dyn Fn(&S) -> bool + Sync),
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Found<S, P>>> {
        self.search(starts, Some(goal), &mut (), budget)
    }

    pub fn distances(
        &self,
        starts: &Starts<S, S::Cost>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Table<S, S::Cost>> {
        let mut recorder =
            Recorder { bounds: &self.problem.bounds, table: Table::new(), states: 0 };
        self.search(starts, None, &mut recorder, budget)?;
        recorder.table.hashed.finish_listing(budget)?;
        Ok(recorder.table)
    }

    pub fn tally(
        &self,
        starts: Starts<S, S::Cost>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Tally<S, S::Cost>> {
        let ordinary = |starts, budget: &mut Budget<'_>| {
            let mut tally = Tally::NONE;
            self.search(&starts, None, &mut tally, budget).map(|_| tally)
        };
        let (starts, threads) = ((starts, S::__DECLARED), rayon::current_num_threads());
        tally(self.problem, starts, budget, threads, ordinary, |layer, regions, shared| {
            if layer.turn.states.end - layer.turn.states.start < self.thick as u64 {
                return layer.expand(self.problem, regions, shared);
            }
            let tasks = regions.par_chunks(regions.len().div_ceil(64 * threads)).with_max_len(1);
            let parts =
                tasks.panic_fuse().map(|regions| layer.expand(self.problem, regions, shared));
            parts.try_reduce(Discovered::default, |a, b| {
                Ok(Discovered {
                    count: a.count + b.count,
                    samples: [a.samples, b.samples].concat(),
                })
            })
        })
    }
}

impl<S: Moves, P> Reader<S, P> for () {
    fn read(&mut self, _: &[(S, P)], _: S::Cost, _: &Shared<'_, '_>) -> Outcome {
        Ok(())
    }
}

impl<S: Moves + Send> Reader<S, ()> for Tally<S, S::Cost> {
    fn read(&mut self, layer: &[(S, ())], cost: S::Cost, shared: &Shared<'_, '_>) -> Outcome {
        let samples = layer.iter().map(|(state, ())| state.clone());
        shared.with(|budget| self.add(cost, layer.len() as u64, samples, budget))
    }
}

/// Writes each layer's cost into the table that the answer keeps.
struct Recorder<'a, S: Moves> {
    bounds: &'a Bounds<S>,
    table: Table<S, S::Cost>,
    states: u64,
}

impl<S: Moves + Send> Reader<S, ()> for Recorder<'_, S> {
    fn read(&mut self, layer: &[(S, ())], cost: S::Cost, shared: &Shared<'_, '_>) -> Outcome {
        let Self { bounds, table, states } = self;
        *states += layer.len() as u64;
        if !table.is_flat() {
            shared.with(|budget| table.review(bounds, *states, width_for(cost), budget))?;
        }
        if !table.is_flat() {
            return table.hashed.list(layer.iter().map(|(state, ())| state.clone()), cost, shared);
        }
        layer.chunks(1024).try_for_each(|states| {
            let number = |state| bounds.number(state).unwrap_or_default();
            // The budget is shared, so it is held only if the cells are too narrow.
            if states.iter().all(|(state, ())| table.cells.set(number(state), cost)) {
                return shared.with(Budget::check_time);
            }
            shared.with(|budget| {
                states
                    .iter()
                    .try_for_each(|(it, ())| table.record(number(it), || it.clone(), cost, budget))
            })
        })
    }
}
