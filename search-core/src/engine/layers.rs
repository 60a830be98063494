//! The list of states that BFS and 0-1 BFS work through, and their table.
//!
//! Both apply the moves in order of the cost at which they arrive, so the first visit to a state is
//! its cheapest. A state is therefore listed once, and the list is sorted by cost.

use std::ops::Range;

use super::{Engine, Reusable, Settled, Status, Visitor};
use crate::cost::{Algorithm, Cost, overflow};
use crate::error::Outcome;
use crate::kernel::{Chunk, Kernels, Lists, defers};
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::space::{Bounds, SearchSpace};
use crate::store::{Hashed, Label, Marks, Parent, Relaxed, Table, Visited, width_for};
use crate::strategy::{
    BYTES_PER_CLEARED_STATE, CHUNK, HAS_LAYER_KERNELS, SMALL_TABLE, is_scattered, suits_byte_marks,
};

/// `L` says what its table keeps of a cost, and `P` whether parents are kept.
pub(crate) struct Layers<S, C, L: Copy, P> {
    pub frontier: Frontier<S, C, P>,
    /// Empty until the table is flat. Until then the hashed labels tell which states are visited.
    pub visited: Visited,
    pub table: Table<S, L>,
}

pub(crate) struct Frontier<S, C, P> {
    pub lists: Lists<S, P>,
    pub cursor: Cursor<C>,
    /// The length of the list at which to pause. Each expansion lowers it, so one comparison counts
    /// expansions and discoveries together.
    full: usize,
}

/// How far the search has come in its list.
pub(crate) struct Cursor<C> {
    /// The rest of the layer whose paid moves are being applied, and its cost.
    pub layer: Range<usize>,
    pub now: C,
    /// Where the layer being filled begins, and its cost unless that overflows.
    pub filling: usize,
    pub next: Option<C>,
    /// The first state whose free moves are yet to be applied.
    pub closed: usize,
    /// The first state that the visitor has not seen.
    pub settled: usize,
    /// How many finished states the list has dropped.
    dropped: u64,
    /// While the list is shorter than this, it has every state that is marked as visited.
    pub complete_below: usize,
    pub max_cost: Option<C>,
}

impl<C: Cost> Cursor<C> {
    const NEW: Self = Self {
        layer: 0..0,
        now: C::ZERO_COST,
        filling: 0,
        next: Some(C::ZERO_COST),
        closed: 0,
        settled: 0,
        dropped: 0,
        complete_below: 0,
        max_cost: None,
    };

    /// Begins to expand the layer that has been filled up to `end`, unless that leads nowhere.
    #[inline(always)]
    pub fn next_layer<Q: Problem>(&mut self, end: usize) -> bool {
        let Some(now) = self.next.filter(|_| self.filling < end) else { return false };
        let next = now.add_cost(C::from_key(Q::COSTS.most));
        if self.max_cost.is_some_and(|max| next.is_none_or(|next| next > max)) {
            return false;
        }
        (self.layer, self.now, self.filling, self.next) = (self.filling..end, now, end, next);
        true
    }

    /// The cost of the layer being filled. An overflow is reported once that layer has a state.
    #[inline(always)]
    pub fn arrival(&self) -> C {
        self.next.unwrap_or(self.now)
    }
}

/// Where settled states go: to the visitor, and to a flat table if that keeps their costs.
pub(super) struct Recorder<'a, S, L: Copy, V> {
    visitor: &'a mut V,
    table: Option<&'a mut Table<S, L>>,
}

impl<S: SearchSpace, C: Cost, P: Parent> Frontier<S, C, P> {
    /// Records the states that were listed last, and says whether to stop.
    #[inline(always)]
    pub(super) fn settle<Q: Problem<State = S, Cost = C>, L: Label<C>>(
        &mut self,
        problem: &Q,
        recorder: &mut Recorder<'_, S, L, impl Visitor<S, C>>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Status<S, C, P>>> {
        let (states, cursor) = (&self.lists.states, &mut self.cursor);
        if cursor.settled < states.len() {
            let cost =
                cursor.next.ok_or_else(|| overflow(cursor.now, C::from_key(Q::COSTS.most)))?;
            for (at, (state, _)) in (cursor.settled..).zip(&states[cursor.settled..]) {
                if let (true, Some(table)) = (const { size_of::<L>() > 0 }, &mut recorder.table) {
                    let number = problem.number(state).unwrap_or_default();
                    table.record(number, || state.clone(), L::of(cost), budget)?;
                }
                if recorder.visitor.is_goal(state, cost) {
                    cursor.settled = at + 1;
                    let goal = Settled { state: state.clone(), cost, link: P::at(at) };
                    return Ok(Some(Status::Found(goal)));
                }
            }
            cursor.settled = states.len();
        }
        Ok((states.len() >= self.full).then_some(Status::Paused))
    }

    /// The first few of some `states` that cost `now`, to be expanded by the moves that cost `only`.
    #[inline(always)]
    pub(super) fn chunk(&self, mut states: Range<usize>, now: C, only: Option<C>) -> Chunk<C> {
        if states.len() > 1 {
            states.end =
                states.end.min(states.start + CHUNK.min(self.full - self.lists.states.len()));
        }
        Chunk { states, now, only, arrival: self.cursor.arrival(), full: self.full }
    }

    /// Pays for the states that were expanded, and gives their end.
    #[inline(always)]
    pub(super) fn burn(&mut self, expanded: Range<usize>) -> usize {
        self.full -= expanded.end - expanded.start;
        expanded.end
    }

    /// The list that the cursor's layers lie in: the paid results if those wait, or else the states.
    #[inline(always)]
    pub(super) fn source<Q: Problem>(&mut self) -> &mut Vec<(S, P)> {
        if const { defers::<Q>() } { &mut self.lists.paid } else { &mut self.lists.states }
    }

    /// Drops what is finished from each list, once that is half of it.
    fn drop_finished<Q: Problem>(&mut self) {
        let (cursor, Lists { states, paid, .. }) = (&mut self.cursor, &mut self.lists);
        let mut done = cursor.layer.start;
        if const { defers::<Q>() } {
            let done = drop_front(paid, std::mem::replace(&mut done, cursor.closed));
            cursor.layer = cursor.layer.start - done..cursor.layer.end - done;
            cursor.filling -= done;
        }
        if const { !P::KEPT } {
            let done = drop_front(states, done);
            if const { !defers::<Q>() } {
                cursor.layer = cursor.layer.start - done..cursor.layer.end - done;
                cursor.filling -= done;
            }
            (cursor.closed, cursor.settled) =
                (cursor.closed.max(done) - done, cursor.settled - done);
            cursor.dropped += done as u64;
        }
    }

    #[inline(always)]
    fn run<Q: Problem<State = S, Cost = C>, L: Label<C>>(
        &mut self,
        problem: &Q,
        visited: &mut impl Kernels<S, L>,
        recorder: Recorder<'_, S, L, impl Visitor<S, C>>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Status<S, C, P>> {
        if const { matches!(Q::COSTS.algorithm, Algorithm::Bfs) } {
            self.bfs(problem.view(), visited, recorder, budget)
        } else {
            self.zero_one_bfs(problem.view(), visited, recorder, budget)
        }
    }
}

/// Drops so many items if they are at least half of the list, and gives how many it has dropped.
fn drop_front<T>(list: &mut Vec<T>, count: usize) -> usize {
    if 2 * count >= list.len() { list.drain(..count).len() } else { 0 }
}

impl<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> Layers<S, C, L, P> {
    #[inline(always)]
    pub fn is_flat(&self) -> bool {
        Bounds::<S>::NUMBERED && !self.visited.bytes.is_empty()
    }

    /// Whether a valid state has been visited.
    #[inline(always)]
    pub fn has_visited(&self, problem: &impl Problem<State = S>, state: &S) -> bool {
        match problem.number(state) {
            Some(number) if self.is_flat() => self.visited.has(number),
            _ => self.table.hashed.get(state).is_some(),
        }
    }

    fn flatten<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        states: u64,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let bounds = problem.bounds();
        let is_small = bounds.combinations() <= SMALL_TABLE;
        // Widening copies the cells, so they start with room for further layers.
        let (cost, step) = (self.frontier.cursor.arrival(), C::from_key(Q::COSTS.most));
        let width = if const { size_of::<L>() > 0 } {
            let later = cost.add_cost(step).unwrap_or(cost);
            width_for(cost).max(width_for(later)).max(1 + usize::from(is_small))
        } else {
            0
        };
        let is_packed =
            const { is_scattered::<S>() } || !suits_byte_marks(bounds, Q::COSTS.shifts && !P::KEPT);
        let bits = 8 * width + if is_packed { 1 } else { 8 };
        let Some(count) = self.table.flat_count(bounds, bits, states, budget) else {
            return Ok(());
        };
        self.visited = Visited::new(count, is_packed, budget)?;
        budget.for_each(self.table.hashed.iter(), |(state, _), _| {
            self.visited.insert(bounds.number(state).unwrap_or_default());
            Ok(())
        })?;
        if const { size_of::<L>() > 0 } {
            self.table.flatten(bounds, count, width, budget)
        } else {
            std::mem::replace(&mut self.table.hashed, Hashed::new()).free(budget);
            Ok(())
        }
    }
}

impl<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> Engine for Layers<S, C, L, P> {
    type State = S;
    type Cost = C;
    type Parent = P;

    #[inline(always)]
    fn new<Q: Problem>() -> Self {
        let frontier = Frontier { lists: Lists::new(), cursor: Cursor::NEW, full: 0 };
        Self { frontier, visited: Visited::default(), table: Table::new() }
    }

    #[inline]
    fn limit(&mut self, max_cost: Option<C>) {
        self.frontier.cursor.max_cost = max_cost;
    }

    #[inline]
    fn review<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        states: u64,
        budget: &mut Budget<'_>,
    ) -> Outcome<bool> {
        if const { Bounds::<S>::NUMBERED } && !self.is_flat() {
            self.flatten(problem, states, budget)?;
        }
        let words = if const { matches!(Q::COSTS.algorithm, Algorithm::Bfs) } {
            ["BFS; layers; hashed", "BFS; layers; flat"]
        } else {
            ["0-1 BFS; layers; hashed", "0-1 BFS; layers; flat"]
        };
        let is_flat = self.is_flat();
        budget.note(words[usize::from(is_flat)])?;
        Ok(is_flat)
    }

    /// The cost must be that of the layer being filled.
    #[inline]
    fn seed<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        (start, cost): (S, C),
        _: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let is_new = match problem.number(&start) {
            Some(number) if self.is_flat() => self.visited.insert(number),
            _ => self.table.hashed.insert(&start, L::of(cost), budget)? == Relaxed::New,
        };
        if is_new { budget.push(&mut self.frontier.lists.states, (start, P::ROOT)) } else { Ok(()) }
    }

    #[inline]
    fn advance<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        fuel: usize,
    ) -> Outcome<Status<S, C, P>> {
        let (is_flat, discovered) = (self.is_flat(), self.progress().0);
        let Self { frontier, visited, table } = self;
        let is_paused = frontier.cursor.settled == frontier.lists.states.len();
        if is_paused && discovered >= frontier.cursor.complete_below as u64 {
            frontier.drop_finished::<Q>();
            if const { HAS_LAYER_KERNELS } {
                frontier.lists.review(problem.bounds(), discovered, has_goal(visitor));
            }
        }
        frontier.full = frontier.cursor.settled + fuel;
        if const { Bounds::<S>::NUMBERED } && is_flat {
            let recorder = Recorder { visitor, table: Some(table) };
            if const { !is_scattered::<S>() } && !visited.is_packed {
                frontier.run(problem, &mut Marks::<false>(&mut visited.bytes), recorder, budget)
            } else {
                frontier.run(problem, &mut Marks::<true>(&mut visited.bytes), recorder, budget)
            }
        } else {
            frontier.run(problem, &mut table.hashed, Recorder { visitor, table: None }, budget)
        }
    }

    /// One chunk may list states beyond a goal, and those do not count.
    #[inline]
    fn progress(&self) -> (u64, C) {
        let cursor = &self.frontier.cursor;
        (cursor.dropped + cursor.settled as u64, cursor.arrival())
    }

    fn cursor<Q: Problem>(&mut self) -> Option<(&mut Cursor<C>, usize)> {
        let end = self.frontier.source::<Q>().len();
        Some((&mut self.frontier.cursor, end))
    }
}

#[inline(always)]
const fn has_goal<S, C: Cost, V: Visitor<S, C>>(_: &V) -> bool {
    V::HAS_GOAL
}

impl<S: SearchSpace, C: Cost, P: Parent> Reusable<S> for Layers<S, C, (), P> {
    fn reuse(&mut self, bounds: &Bounds<S>, budget: &mut Budget<'_>) {
        if bounds.count().is_none_or(|count| count > self.visited.count()) {
            budget.free(std::mem::take(&mut self.visited.bytes));
        }
        let bytes = self.visited.bytes.len();
        self.frontier.cursor.complete_below = 1 + bytes / BYTES_PER_CLEARED_STATE;
    }

    fn clear(&mut self, bounds: &Bounds<S>, has_failed: bool) {
        let Frontier { lists, cursor, .. } = &mut self.frontier;
        let is_listed = cursor.dropped == 0 && lists.states.len() < cursor.complete_below;
        if is_listed && !has_failed && !self.visited.bytes.is_empty() {
            for number in lists.states.iter().filter_map(|(state, _)| bounds.number(state)) {
                self.visited.clear_near(number);
            }
        } else {
            self.visited.bytes.fill(0);
        }
        self.table.hashed.clear();
        lists.clear();
        *cursor = Cursor::NEW;
    }
}
