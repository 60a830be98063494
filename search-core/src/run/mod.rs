//! Drives an engine: seeds it, lends it a store, and keeps it within the limits.

mod all_paths;
mod bidirectional;
mod index;
#[cfg(not(omit = "engine_kernel"))]
mod outward;
#[cfg(omit = "engine_kernel")]
mod plain;
#[cfg(not(omit = "shift_kernel"))]
mod shifts;

pub(crate) use all_paths::{Routes, all_paths};
pub(crate) use bidirectional::{Meeting, bidirectional};
pub(crate) use index::Index;
#[cfg(not(omit = "engine_kernel"))]
pub(crate) use outward::Outward;
#[cfg(omit = "engine_kernel")]
pub(crate) use plain::{Outward, index};

use crate::budget::Budget;
use crate::cost::{Cost, Key, Keyed, overflow};
use crate::engine::{Engine, Settled, Status, Stint, Visitor};
use crate::error::Outcome;
use crate::problem::{Deadline, Problem};
use crate::space::{Bounds, SearchSpace};
use crate::store::{Cells, Hashed, Label, Labels, Link, Marks, Recorded, Table, Width};
use crate::strategy::{self, Needs};

/// The index that a path tree gets.
#[cfg(not(omit = "engine_kernel"))]
pub(crate) type Links<S> = Index<S>;
#[cfg(omit = "engine_kernel")]
pub(crate) type Links<S> = crate::store::PlainTable<S, Link>;

/// Where a search begins, and how far it may go.
pub(crate) struct Starts<S, C> {
    pub states: Vec<S>,
    pub max_cost: Option<C>,
}

/// A search under way. It borrows nothing.
pub(crate) struct Run<E: Engine> {
    pub engine: E,
    pub table: Table<E::State, E::Label>,
    pub max_cost: Option<E::Cost>,
    /// How many of the engine's states the budget has counted.
    counted: u64,
    /// How many states make it worth asking again whether the table should be flat.
    next_review: u64,
}

type Found<E> = Settled<<E as Engine>::State, <E as Engine>::Cost, <E as Engine>::Parent>;
type Stop<E> = Status<<E as Engine>::State, <E as Engine>::Cost, <E as Engine>::Parent>;

impl<S: SearchSpace, C: Cost, E: Engine<State = S, Cost = C>> Run<E> {
    #[inline(always)]
    pub fn new() -> Self
    where
        E: Default,
    {
        Self {
            engine: E::default(),
            table: Table::new(),
            max_cost: None,
            counted: 0,
            next_review: 0,
        }
    }

    /// Adds the starts. It is apart from `new` so that a small search never copies the run.
    #[inline]
    pub fn start(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        starts: Starts<S, C>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let Starts { states, max_cost } = starts;
        self.max_cost = max_cost;
        self.choose_table(problem, states.len() as u64, 0, budget)?;
        budget.for_each(states, |start, budget| {
            let label = E::Label::of(C::ZERO_COST);
            if self.table.insert(problem.bounds(), &start, label, budget)? == Recorded::New {
                self.engine.seed(start, C::ZERO_COST, visitor, budget)?;
            }
            Ok(())
        })
    }

    /// Settles states until the visitor takes one for a goal. The next call goes on from there.
    #[inline]
    pub fn next_goal(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Found<E>>> {
        loop {
            match self.advance(problem, visitor, budget, u64::MAX)? {
                Status::Found(goal) => return Ok(Some(goal)),
                Status::Exhausted => return self.check_overflows(problem).map(|()| None),
                Status::Paused | Status::Above(_) => {}
            }
        }
    }

    /// Lets the engine work for one stint, of at most `fuel`.
    pub fn advance<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        fuel: u64,
    ) -> Outcome<Stop<E>> {
        if Self::numbered() && !self.table.is_flat() && self.counted >= self.next_review {
            // The layer being filled may have no state yet, but its cost must fit too.
            let next = if E::KIND.is_layered() { self.engine.cost().to_key() } else { 0 };
            let greatest = self.table.hashed.iter().map(|it| it.1.to_key()).fold(next, Key::max);
            self.choose_table(problem, self.counted, greatest, budget)?;
        }
        let (is_flat, max_cost) = (self.table.is_flat(), self.max_cost);
        let fuel = fuel.min(budget.fuel()).min(strategy::work_until_review(self.counted, is_flat));
        let ceiling = self.table.most().min(max_cost.map_or(Key::MAX, C::to_key));
        let stint = Stint { fuel: fuel as usize, ceiling, max_cost };

        let Self { engine, table: Table { hashed, visited, cells, .. }, .. } = self;
        macro_rules! lend {
            ($store:expr) => {
                engine.advance(problem, $store, visitor, budget, stint)?
            };
        }
        // The constants keep the loop from being compiled for a store that it never gets.
        let status = match cells {
            _ if !is_flat => lend!(hashed),
            _ if const { Self::numbered() && E::KIND.is_layered() } && !visited.is_empty() => {
                lend!(&mut Marks { visited, cells })
            }
            Cells::U8(cells) if const { Self::lends::<P>(1) } => lend!(&mut Labels(cells)),
            Cells::U16(cells) if const { Self::lends::<P>(2) } => lend!(&mut Labels(cells)),
            Cells::U32(cells) if const { Self::lends::<P>(4) } => lend!(&mut Labels(cells)),
            Cells::U64(cells) if const { Self::lends::<P>(8) } => lend!(&mut Labels(cells)),
            _ => unreachable!("the strategy allows no other table"),
        };

        let counted = std::mem::replace(&mut self.counted, self.engine.discovered());
        budget.spend(self.counted - counted, self.engine.cost().cost_to_f64())?;
        budget.check_time()?;
        match status {
            Status::Above(cost) if max_cost.is_some_and(|max| cost > max) => {
                return Ok(Status::Exhausted);
            }
            Status::Above(cost) => {
                self.choose_table(problem, self.counted, cost.to_key(), budget)?;
            }
            _ => {}
        }
        Ok(status)
    }

    const fn numbered() -> bool {
        Bounds::<S>::NUMBERED
    }

    /// Whether the engine can be lent cells of this many bytes.
    const fn lends<P: Problem>(bytes: u8) -> bool {
        Self::numbered()
            && strategy::has_loop_for::<P>(E::KIND, size_of::<E::Label>() > 0, Width(bytes))
    }

    /// Gives the search the table that suits so many states, and holds the key `greatest` too.
    #[inline]
    fn choose_table<P: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        states: u64,
        greatest: Key,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        self.next_review = states + states / 4 + 8;
        let (labels, hashed_bytes) =
            (size_of::<E::Label>() > 0, Hashed::<S, E::Label>::bytes(states));
        let needs = Needs { kind: E::KIND, labels, states, hashed_bytes, greatest };
        let layout = strategy::flat_table(problem, needs, budget);
        budget.note(strategy::words::<P>(E::KIND, layout.is_some()))?;
        if layout.is_some() || self.table.is_flat() {
            self.table.change(layout, problem.bounds(), budget)?;
        }
        Ok(())
    }

    /// To be called when the engine is exhausted. An overflow matters only if nothing else reached
    /// its state, and never under a `max_cost`, even one that was set afterward.
    pub fn check_overflows(&self, problem: &impl Problem<State = S>) -> Outcome {
        let is_lost = |(state, ..): &&(S, C, C)| self.table.get(problem.bounds(), state).is_none();
        match self.engine.overflows().iter().find(is_lost).filter(|_| self.max_cost.is_none()) {
            Some(&(_, now, step)) => Err(overflow(now, step)),
            None => Ok(()),
        }
    }
}

/// A table from each state of a trail to its link.
#[cfg(not(omit = "engine_kernel"))]
pub(crate) fn index<P: Problem>(
    problem: &P,
    trail: &[(P::State, Link)],
    budget: &mut Budget<'_>,
) -> Outcome<Index<P::State>> {
    Index::new(trail.iter().map(|(state, _)| state), problem.bounds(), budget)
}
