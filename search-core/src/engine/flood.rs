//! One list of states in order of cost: the queue of BFS, of 0-1 BFS and of the cursors.
//!
//! Those engines apply the moves of one cost at a time, in an order that reaches every state
//! first at its least cost. So a state is listed once, and no entry is ever stale.

use super::board::Board;
use super::{Context, Hit, Link, Trail};
use crate::cost::{Key, Keyed, overflow};
use crate::error::Outcome;
use crate::limits::bytes;
use crate::moves::{Moves, costs};
use crate::table::{BYTES_PER_STATE, Keep, Table};

/// The fewest finished states that are worth moving the list for.
const LEAST_RELEASE: usize = 2048;

/// Places in the list count from the first state ever listed, and are also its links.
pub(crate) struct Flood<S: Moves, K> {
    pub table: Table<S, K>,
    pub trail: Trail<S>,
    states: Vec<S>,
    /// Takes over the list from `states` when a search by shifts has grown large.
    board: Option<Board<S>>,
    /// How many states make it large.
    board_from: u64,
    /// The place of the first state still in the list.
    first: usize,
    /// The place of the first state that no goal has seen.
    unseen: usize,
    /// The cost of the states listed last.
    cost: Key,
}

impl<S: Moves, K: Keep> Flood<S, K> {
    pub fn new(cx: &mut Context<'_, '_, S>, starts: Vec<S>, trail: Trail<S>) -> Outcome<Self> {
        let mut flood = Self {
            table: Table::new(&cx.problem.bounds, &mut cx.budget),
            trail,
            states: Vec::with_capacity(64),
            board: None,
            board_from: cx.problem.bounds.count().map_or(u64::MAX, |all| all / BYTES_PER_STATE),
            first: 0,
            unseen: 0,
            cost: 0,
        };
        for start in starts {
            flood.states.extend(flood.table.insert(start, 0, |_| true, &mut cx.budget)?);
        }
        cx.budget.discover(flood.end())?;
        flood.link(0, Trail::<S>::ROOT)?;
        Ok(flood)
    }

    #[inline(always)]
    fn board(&self) -> Option<&Board<S>> {
        if const { costs::<S>().shifts } { self.board.as_ref() } else { None }
    }

    /// The place after the last state.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.first + self.board().map_or(self.states.len(), Board::len)
    }

    /// The cost of the last state.
    #[inline(always)]
    pub fn cost(&self) -> Key {
        self.cost
    }

    #[inline(always)]
    fn state(&self, place: usize) -> S {
        let index = place - self.first;
        self.board().map_or_else(|| self.states[index].clone(), |board| board.state(index))
    }

    /// Shows `goal` the states that it has not seen, until it accepts one.
    #[inline(always)]
    pub fn show(&mut self, goal: &mut impl FnMut(&S) -> bool) -> Option<Hit<S>> {
        let from = self.unseen - self.first;
        let found = match self.board() {
            Some(board) => board.states(from).position(|state| goal(&state)),
            None => self.states[from..].iter().position(goal),
        };
        let Some(found) = found else {
            self.unseen = self.end();
            return None;
        };
        let place = self.unseen + found;
        self.unseen = place + 1;
        Some(Hit { state: self.state(place), cost: self.cost, link: place as Link })
    }

    /// Applies the moves that cost `step` to the states from `*cursor` up to `end`, which all
    /// cost `now`, and lists the new states. An `end` beyond the list takes those in too.
    ///
    /// It stops early, with `cursor` ready to go on, when `goal` accepts a new state.
    #[inline(always)]
    pub fn spread(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        (cursor, end): (&mut usize, usize),
        (now, step): (Key, Key),
        goal: &mut impl FnMut(&S) -> bool,
    ) -> Outcome<Option<Hit<S>>> {
        match S::Cost::add_keys(now, step) {
            Some(cost) if cx.budget.affords(cost) => self.cost = cost,
            _ => return self.skip(cx, (cursor, end), (now, step)).map(|()| None),
        }
        while *cursor < end.min(self.end()) {
            let (from, listed) = (*cursor, self.end());
            *cursor += if const { costs::<S>().shifts } && self.has_board(cx)? {
                self.shift(cx, from, end, step)?
            } else {
                self.expand(cx, from, now, step)?
            };
            cx.budget.discover(self.end() - listed)?;
            if self.trail.is_kept() {
                self.link(listed, from as Link)?;
            }
            cx.budget.spend::<S::Cost>(*cursor - from, self.cost, || self.bytes())?;
            if let Some(hit) = self.show(goal) {
                return Ok(Some(hit));
            }
        }
        Ok(None)
    }

    /// Expands one state.
    #[inline(always)]
    fn expand(
        &mut self,
        Context { problem, budget }: &mut Context<'_, '_, S>,
        place: usize,
        now: Key,
        step: Key,
    ) -> Outcome<usize> {
        let (from, cost) = (self.states[place - self.first].clone(), self.cost);
        problem.expand(
            &from,
            now,
            Some(step),
            #[inline(always)]
            |next, _, _| {
                if let Some(new) = self.table.insert(next, cost, |it| problem.valid(it), budget)? {
                    self.states.push(new);
                }
                Ok(())
            },
        )?;
        Ok(1)
    }

    /// Expands a batch of cells, and says how many.
    fn shift(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        from: usize,
        end: usize,
        step: Key,
    ) -> Outcome<usize> {
        let Some(board) = &mut self.board else { return Ok(0) };
        // The trail must learn which cell led to which.
        let batch = if self.trail.is_kept() { 1 } else { cx.budget.fuel().min(end - from) };
        let listed = board.len();
        let expanded = board.spread(from - self.first, batch, step);
        if K::VALUES {
            self.table.set_numbered(board.numbers(listed), self.cost, &mut cx.budget)?;
        }
        Ok(expanded)
    }

    #[inline]
    fn has_board(&mut self, cx: &mut Context<'_, '_, S>) -> Outcome<bool> {
        if cx.budget.states() >= self.board_from {
            self.board_from = u64::MAX;
            self.board = Board::take_over(cx, &mut self.table, &self.states, self.cost)?;
        }
        Ok(self.board.is_some())
    }

    /// Adds the states from the place `from` on to the trail.
    fn link(&mut self, from: usize, parent: Link) -> Outcome {
        for place in from..self.end() {
            let state = self.state(place);
            self.trail.add(&state, parent)?;
        }
        Ok(())
    }

    /// Passes over moves that are too dear. The engines try the cheapest moves first, so a state
    /// that is new now has no other way in.
    #[cold]
    fn skip(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        (cursor, end): (&mut usize, usize),
        (now, step): (Key, Key),
    ) -> Outcome {
        let places = *cursor..end.min(self.end());
        *cursor = places.end;
        if cx.budget.max_cost.is_some() {
            return Ok(());
        }
        for place in places {
            let (from, problem) = (self.state(place), &cx.problem);
            problem.expand(&from, now, Some(step), |next, _, _| {
                let new = self.board().map_or_else(
                    || self.table.get(&next).is_none() && problem.admits(&next),
                    |board| board.is_open(&next),
                );
                if new { Err(overflow::<S::Cost>(now, step)) } else { Ok(()) }
            })?;
            cx.budget.spend::<S::Cost>(1, now, || self.bytes())?;
        }
        Ok(())
    }

    /// Lets the list forget the states before `place`.
    #[inline(always)]
    pub fn release(&mut self, place: usize) {
        let finished = place - self.first;
        if finished >= LEAST_RELEASE && finished >= self.end() - place {
            match &mut self.board {
                Some(board) => board.release(finished),
                None => drop(self.states.drain(..finished)),
            }
            self.first = place;
        }
    }

    fn bytes(&self) -> usize {
        bytes(&self.states) + self.board().map_or(0, Board::list_bytes) + self.trail.bytes()
    }
}
