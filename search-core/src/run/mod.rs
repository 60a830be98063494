//! Drives an engine: seeds it, lends it a store, and keeps it within the limits.

mod agenda;
mod all_paths;
mod audited;
mod bidirectional;
mod census;
mod explored;
mod index;
mod listed;
#[cfg(not(omit = "negative_costs"))]
pub(crate) mod negative;
#[cfg(not(omit = "engine_kernel"))]
mod outward;
#[cfg(feature = "rayon")]
mod parallel;
#[cfg(feature = "__cluster")]
mod partitioned;
#[cfg(omit = "engine_kernel")]
mod plain;
mod ranked;
mod reversed;
#[cfg(not(omit = "shift_kernel"))]
mod shifts;
mod start_costs;
mod starts;

pub(crate) use agenda::{Agenda, Turn};
pub(crate) use all_paths::{Edge, PathGraph};
pub(crate) use audited::Audited;
pub(crate) use bidirectional::{Meeting, bidirectional};
pub(crate) use census::{Tally, tally, tally_ordinarily};
pub(crate) use explored::Explored;
pub(crate) use index::Index;
pub(crate) use listed::{Listed, Vertex};
#[cfg(not(omit = "engine_kernel"))]
pub(crate) use outward::{Outward, links_of, tabulate};
#[cfg(feature = "rayon")]
pub(crate) use parallel::Threads;
#[cfg(feature = "__cluster")]
pub use partitioned::{Gathered, Mesh, Parcel};
#[cfg(feature = "__cluster")]
pub(crate) use partitioned::{Process, SharedGoal};
#[cfg(omit = "engine_kernel")]
pub(crate) use plain::{Outward, links_of, tabulate};
pub(crate) use ranked::{Ranked, Ranking, SimplePaths, Toward, Walks};
pub(crate) use reversed::{Reversed, Undone};
pub(crate) use starts::Starts;

use std::task::Poll;

use crate::budget::Budget;
use crate::cost::{Cost, Key, Keyed, overflow};
use crate::engine::{Engine, Reusable, Settled, Status, Stint, StopAlways, Visitor};
use crate::error::Outcome;
use crate::problem::{Deadline, Problem};
use crate::space::{Bounds, SearchSpace};
use crate::store::{
    Cells, Finished, Hashed, Label, Labels, Layout, Marks, Parent, Recorded, Table, Touched,
    Values, Width,
};
use crate::strategy::{self, Needs};

/// The index that a path tree gets.
#[cfg(not(omit = "engine_kernel"))]
pub(crate) type Links<S> = Index<S>;
#[cfg(omit = "engine_kernel")]
pub(crate) type Links<S> = crate::store::PlainTable<S, crate::store::Link>;

/// A store as an engine gets it.
#[cfg(not(debug_assertions))]
macro_rules! as_lent {
    ($kind:ident, $store:expr) => {
        $store
    };
}
#[cfg(debug_assertions)]
macro_rules! as_lent {
    ($kind:ident, $store:expr) => {
        &mut crate::store::AnyStore::$kind($store)
    };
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
    /// The starts, cheapest first, if they have costs.
    priced: Vec<(E::State, E::Cost)>,
    /// How many of those the engine has been given.
    seeded: usize,
    /// Whether its table will serve further searches.
    is_reused: bool,
}

type Found<E> = Settled<<E as Engine>::State, <E as Engine>::Cost, <E as Engine>::Parent>;
type Stop<E> = Status<<E as Engine>::State, <E as Engine>::Cost, <E as Engine>::Parent>;

impl<S: SearchSpace, C: Cost, E: Engine<State = S, Cost = C>> Run<E> {
    #[inline(always)]
    pub fn new() -> Self
    where
        E: Default,
    {
        Self::of(E::default())
    }

    #[inline(always)]
    fn of(engine: E) -> Self {
        Self {
            engine,
            table: Table::new(),
            max_cost: None,
            counted: 0,
            next_review: 0,
            priced: Vec::new(),
            seeded: 0,
            is_reused: false,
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
        self.max_cost = starts.max_cost;
        #[cfg(not(omit = "start_costs"))]
        if !starts.costs.is_empty() {
            return self.start_with_costs(problem, &starts, visitor, budget);
        }
        self.choose_table(problem, starts.states.len() as u64, 0, budget)?;
        budget.for_each(starts.states, |start, budget| {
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
            if let Poll::Ready(goal) = self.poll(problem, visitor, budget, u64::MAX)? {
                return Ok(goal);
            }
        }
    }

    /// Like `next_goal`, for one stint of at most `fuel`.
    #[inline]
    pub fn poll(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        fuel: u64,
    ) -> Outcome<Poll<Option<Found<E>>>> {
        Ok(match self.advance(problem, visitor, budget, fuel)? {
            Status::Found(goal) => Poll::Ready(Some(goal)),
            Status::Exhausted => self.check_overflows(problem).map(|()| Poll::Ready(None))?,
            Status::Paused | Status::Above(_) => Poll::Pending,
        })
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
        let mut stint = Stint { fuel: fuel as usize, ceiling, max_cost };
        let held_back = self.held_back().filter(|_| E::KIND.is_layered());
        if let Some(cost) = held_back {
            (stint.ceiling, stint.max_cost) = (ceiling.min(cost.to_key() - 1), held_back);
        }

        let (engine, base) = (&mut self.engine, self.table.base);
        let Table { hashed, visited, cells, values, touched, .. } = &mut self.table;
        macro_rules! lend {
            ($kind:ident, $store:expr) => {
                engine.advance(problem, as_lent!($kind, $store), visitor, budget, stint)?
            };
        }
        // The constants keep the loop from being compiled for a store that it never gets.
        let status = match cells {
            _ if !is_flat => lend!(Hashed, hashed),
            _ if const { Self::numbered() && E::KIND.is_layered() } && !visited.is_empty() => {
                lend!(Marks, &mut Marks { visited, cells, touched, base })
            }
            _ if const { Self::numbered() && !C::HAS_KEYS } => {
                lend!(Values, &mut Values { visited, labels: values, touched })
            }
            Cells::U8(cells) if const { Self::lends::<P>(1) } => {
                lend!(U8, &mut Labels { cells, touched, base })
            }
            Cells::U16(cells) if const { Self::lends::<P>(2) } => {
                lend!(U16, &mut Labels { cells, touched, base })
            }
            Cells::U32(cells) if const { Self::lends::<P>(4) } => {
                lend!(U32, &mut Labels { cells, touched, base })
            }
            Cells::U64(cells) if const { Self::lends::<P>(8) } => {
                lend!(U64, &mut Labels { cells, touched, base })
            }
            _ => unreachable!("the strategy allows no other table"),
        };

        let counted = std::mem::replace(&mut self.counted, self.engine.discovered());
        budget.spend(self.counted - counted, self.engine.cost().cost_to_f64())?;
        budget.check_time()?;
        #[cfg(not(omit = "start_costs"))]
        let is_due = |start: &C| match status {
            Status::Above(cost) => cost >= *start,
            _ => matches!(status, Status::Exhausted),
        };
        #[cfg(not(omit = "start_costs"))]
        if let Some(cost) = held_back.filter(is_due) {
            self.seed_up_to(cost, problem, visitor, budget)?;
            return Ok(Status::Paused);
        }
        if let Status::Above(cost) = status {
            if max_cost.is_some_and(|max| cost > max) {
                return Ok(Status::Exhausted);
            }
            self.choose_table(problem, self.counted, cost.to_key(), budget)?;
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
        let holds_all = |kept: Layout| problem.bounds().count().is_some_and(|it| it <= kept.states);
        if self.table.layout.is_some_and(holds_all) && greatest <= self.table.most() {
            return budget.note(strategy::words::<P>(E::KIND, true));
        }
        let (labels, hashed_bytes) =
            (size_of::<E::Label>() > 0, Hashed::<S, E::Label>::bytes(states));
        let greatest = greatest.saturating_sub(self.table.base);
        let states = if self.is_reused { states.max(strategy::STATES_OF_A_CACHE) } else { states };
        let needs = Needs { kind: E::KIND, labels, states, hashed_bytes, greatest };
        let layout = strategy::flat_table(problem, needs, budget);
        budget.note(strategy::words::<P>(E::KIND, layout.is_some()))?;
        if layout.is_some() || self.table.is_flat() {
            self.table.change(layout, problem.bounds(), budget)?;
        }
        if let Some(layout) = layout.filter(|_| self.is_reused) {
            self.table.touched = Touched::for_table(layout.bytes(), budget)?;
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

impl<E: Engine + Reusable> Reusable for Run<E> {
    fn renew(&mut self) {
        self.engine.renew();
        self.table.clear();
        self.priced.clear();
        (self.counted, self.next_review, self.seeded, self.is_reused) = (0, 0, 0, true);
    }
}

/// The cost of each reachable state, and their trail if parents are kept.
pub(crate) type Everywhere<S, C, P> = (Finished<S, C>, Vec<(S, P)>);

/// Searches until nothing is left.
pub(crate) fn settle_all<S: SearchSpace, C: Cost, P: Parent>(
    problem: &impl Problem<State = S, Cost = C>,
    starts: Starts<S, C>,
    budget: &mut Budget<'_>,
) -> Outcome<Everywhere<S, C, P>> {
    let mut search = Outward::new(problem);
    search.start(problem, starts, budget)?;
    search.next_goal(problem, &mut StopAlways::<false>, budget)?;
    Ok((search.take_table(), search.into_trail()))
}
