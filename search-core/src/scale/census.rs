//! Counts the states at each cost.

use super::{Schedule, Turn};
use crate::cost::{Algorithm, Cost, Declared};
use crate::drive::{Chosen, Starts};
use crate::engine::Visitor;
use crate::error::{Fault, Outcome, SearchError};
use crate::limits::{Budget, Shared};
use crate::problem::{Deadline, Problem};
use crate::space::SearchSpace;
use crate::store::{Hashed, Table, TwoBits};
use crate::strategy::TINY_TABLE;

/// How many states of the last layer a census keeps.
pub(crate) const SAMPLES: usize = 16;
/// About how many results the table is asked for at once.
const BATCH: usize = 128;

/// The states at each cost so far, and some of the last layer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tally<S, C> {
    pub layers: Vec<(C, u64)>,
    pub farthest: Vec<S>,
}

impl<S, C: Cost> Tally<S, C> {
    pub const NONE: Self = Self { layers: Vec::new(), farthest: Vec::new() };

    /// Counts states that cost no less than any before, given some of them.
    #[inline]
    pub fn add(
        &mut self,
        cost: C,
        count: u64,
        samples: impl IntoIterator<Item = S>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        match self.layers.last_mut() {
            Some(last) if last.0 == cost => last.1 += count,
            _ => {
                self.farthest.clear();
                budget.push(&mut self.layers, (cost, count))?;
            }
        }
        if self.farthest.len() < SAMPLES {
            self.farthest.extend(samples.into_iter().take(SAMPLES - self.farthest.len()));
        }
        Ok(())
    }
}

/// Counts with the engine that the costs call for.
pub(crate) fn tally_ordinarily<S: SearchSpace, C: Cost>(
    problem: &impl Problem<State = S, Cost = C>,
    starts: Starts<S, C>,
    budget: &mut Budget<'_>,
) -> Outcome<Tally<S, C>> {
    /// Stops at the first state of each layer, since only its caller has the budget to add one.
    struct Counter<S, C>(Tally<S, C>);

    impl<S: Clone, C: Cost> Visitor<S, C> for Counter<S, C> {
        #[inline(always)]
        fn is_goal(&mut self, state: &S, cost: C) -> bool {
            let Some(layer) = self.0.layers.last_mut().filter(|it| it.0 == cost) else {
                return true;
            };
            layer.1 += 1;
            if self.0.farthest.len() < SAMPLES {
                self.0.farthest.push(state.clone());
            }
            false
        }
    }

    let (mut search, mut counter) = (Chosen::<S, C, (), ()>::new(problem), Counter(Tally::NONE));
    search.start(problem, starts, budget)?;
    while let Some(first) = search.next_goal(problem, &mut counter, budget)? {
        counter.0.add(first.cost, 1, [first.state], budget)?;
    }
    Ok(counter.0)
}

/// Counts the states of a finished table at each cost.
pub(crate) fn tally_table<S: SearchSpace, C: Cost>(
    problem: &impl Problem<State = S, Cost = C>,
    table: &Table<S, C>,
    budget: &mut Budget<'_>,
) -> Outcome<Tally<S, C>> {
    let mut tally = Tally::NONE;
    let mut keys = budget.collected(table.iter(problem.bounds()).map(|(_, cost)| cost.to_key()))?;
    keys.sort_unstable();
    budget.for_each(keys, |key, budget| tally.add(C::from_key(key), 1, [], budget))?;
    if let Some(&(last, _)) = tally.layers.last() {
        let farthest = table.iter(problem.bounds()).filter(|(_, cost)| *cost == last);
        tally.add(last, 0, farthest.map(|(state, _)| state), budget)?;
    }
    Ok(tally)
}

/// The count of the bounds, and the states from which a census should keep two bits for each.
///
/// Until then its states may yet prove sparse. By then the table takes 16 times the memory that
/// hashing has, so little work is lost by starting again.
pub(super) fn two_bits_after<P: Problem>(problem: &P, room: u64) -> Option<(u64, u64)> {
    let count =
        problem.bounds().count().filter(|_| matches!(P::COSTS.algorithm, Algorithm::Bfs))?;
    let bytes = Some(TwoBits::bytes(count)).filter(|&bytes| bytes <= room)?;
    Some((count, bytes.saturating_sub(TINY_TABLE) / (Hashed::<P::State, ()>::bytes(1024) / 64)))
}

/// The states that one thread has discovered in a turn.
#[derive(Default)]
pub(crate) struct Discovered {
    pub count: u64,
    /// The numbers of the first few.
    pub samples: Vec<u64>,
}

impl Discovered {
    /// Counts those of a batch of states that are new, and empties it. Gives how many they are.
    pub fn enter(&mut self, table: &TwoBits, batch: &mut Vec<u64>) -> u64 {
        table.discover(batch);
        let count = batch.len() as u64;
        self.count += count;
        self.samples.extend(batch.drain(..).take(SAMPLES.saturating_sub(self.samples.len())));
        count
    }
}

/// Counts by `ordinary` means until that has met so many states that two bits each serve better,
/// and then starts again with those. `expand` expands a layer's regions, on so many `threads`.
pub(crate) fn tally<S: SearchSpace, C: Cost>(
    problem: &impl Problem<State = S, Cost = C>,
    (starts, moves): (Starts<S, C>, &[Declared]),
    budget: &mut Budget<'_>,
    threads: usize,
    ordinary: impl FnOnce(Starts<S, C>, &mut Budget<'_>) -> Outcome<Tally<S, C>>,
    expand: impl Fn(&Layer<'_, S, C>, &[usize], &Shared<'_, '_>) -> Outcome<Discovered>,
) -> Outcome<Tally<S, C>> {
    let choice = two_bits_after(problem, budget.room());
    let Some((count, trial)) =
        choice.filter(|it| starts.costs.is_empty() && it.1 < budget.max_states)
    else {
        return ordinary(starts, budget);
    };
    if trial > 0 {
        let (before, max_states) =
            (budget.spent(), std::mem::replace(&mut budget.max_states, trial));
        match starts.copy(budget).and_then(|starts| ordinary(starts, budget)) {
            Err(Fault(error)) if matches!(*error, SearchError::StateLimit { .. }) => {}
            answer => return answer,
        }
        budget.rewind(before);
        budget.max_states = max_states;
    }

    budget.note("BFS; no queue; two bits a state")?;
    let mut table = TwoBits::new(count, threads > 1, budget)?;
    let (mut schedule, mut tally) = (Schedule::new(&starts, moves, budget)?, Tally::NONE);
    while let Some(turn) = schedule.next_turn() {
        let (regions, before) = (table.next_layer(), budget.states());
        let layer = Layer { table: &table, turn: &turn };
        let mut new = expand(&layer, &regions, &Shared::new(budget, threads))?;
        let mut starts = turn.starts.iter().filter_map(|start| problem.number(start)).collect();
        budget.spend(new.enter(&table, &mut starts), turn.progress())?;
        if new.count > 0 {
            let samples = new.samples.iter().map(|&number| problem.state(number));
            tally.add(turn.cost()?, new.count, samples, budget)?;
            schedule.add(turn.cost()?, before..before + new.count);
        }
    }
    Ok(tally)
}

/// The layer of a table that is to be expanded in a turn.
pub(crate) struct Layer<'a, S, C> {
    pub table: &'a TwoBits,
    pub turn: &'a Turn<'a, S, C>,
}

impl<S: SearchSpace, C: Cost> Layer<'_, S, C> {
    /// Expands its states in some regions.
    pub fn expand(
        &self,
        problem: &impl Problem<State = S, Cost = C>,
        regions: &[usize],
        shared: &Shared<'_, '_>,
    ) -> Outcome<Discovered> {
        let (mut new, mut batch) = (Discovered::default(), Vec::with_capacity(BATCH));
        let share = &mut shared.share(self.turn.progress());
        for &region in regions {
            self.table.take(region).try_for_each(|number| {
                problem.successors(
                    &problem.state(number),
                    self.turn.now,
                    None,
                    share,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |next, _, share| {
                        batch.extend(problem.number(&next).filter(|_| problem.is_valid(&next)));
                        if batch.len() < BATCH {
                            return Ok(());
                        }
                        share.count(new.enter(self.table, &mut batch))
                    },
                )?;
                share.tick()
            })?;
        }
        share.count(new.enter(self.table, &mut batch))?;
        share.report().map(|()| new)
    }
}
