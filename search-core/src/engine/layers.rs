//! The list of states that BFS and 0-1 BFS work through.
//!
//! Both apply the moves in order of the cost at which they arrive, so the first visit to a state is
//! its cheapest. A state is therefore listed once, and the list is sorted by cost.

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::ops::Range;

#[cfg(not(omit = "sieve_kernel"))]
use super::sieve::Sieve;
use super::{Engine, Kind, Reusable, Settled, Status, Stint, Visitor};
use crate::budget::Budget;
use crate::cost::{Algorithm, Cost, overflow};
use crate::error::Outcome;
use crate::problem::Problem;
use crate::space::SearchSpace;
use crate::store::{Label, Parent, Recorded, Store};

/// About how many results a scattered store is asked for at once.
const BATCH: usize = 48;

/// A list that ends with the layer being expanded, and then the layer being filled.
pub(crate) struct Layers<S, C, L, P> {
    /// Each state with its parent. Where parents are kept, this is the trail too.
    pub(super) list: Vec<(S, P)>,
    /// The states of the current layer whose paid moves are yet to be applied.
    pub(super) layer: Range<usize>,
    pub(super) layer_cost: C,
    /// The full layers that wait between that one and the one being filled: where each ends,
    /// counting the dropped states, and its cost. Only starts of different costs give rise to them.
    pub(super) waiting: VecDeque<(u64, C)>,
    /// The first state after that layer whose free moves are yet to be applied.
    pub(super) unclosed: usize,
    /// The cost of the layer being filled.
    pub(super) next_cost: C,
    /// Whether that cost is in truth too great for the cost type.
    overflowed: bool,
    /// The length of the list at which to pause. Each expansion lowers it, so one comparison
    /// counts expansions and discoveries together. A goal or an overflow makes it negative, which
    /// also keeps new states from the visitor.
    pub(super) pause: isize,
    /// The first state that the visitor has not seen.
    untested: usize,
    /// The last state that the visitor has seen, if it is a goal that is yet to be reported.
    goal: Option<usize>,
    /// How many finished states the list has dropped.
    dropped: u64,
    /// Results of paid moves that wait for their layer, with their parents.
    pub(super) paid: Vec<(S, P)>,
    /// Room for a batch of results, with their parents and their places in the store.
    batch: Vec<(S, P, u64)>,
    #[cfg(not(omit = "sieve_kernel"))]
    pub(super) sieve: Sieve<S, P>,
    label: PhantomData<L>,
}

impl<S, C: Cost, L, P> Default for Layers<S, C, L, P> {
    #[inline]
    fn default() -> Self {
        Self {
            list: Vec::new(),
            layer: 0..0,
            layer_cost: C::ZERO_COST,
            waiting: VecDeque::new(),
            unclosed: 0,
            next_cost: C::ZERO_COST,
            overflowed: false,
            pause: 0,
            untested: 0,
            goal: None,
            dropped: 0,
            paid: Vec::new(),
            batch: Vec::new(),
            #[cfg(not(omit = "sieve_kernel"))]
            sieve: Sieve::NEW,
            label: PhantomData,
        }
    }
}

impl<S, C: Cost, L, P> Reusable for Layers<S, C, L, P> {
    fn renew(&mut self) {
        self.list.clear();
        self.waiting.clear();
        self.paid.clear();
        self.batch.clear();
        let old = std::mem::take(self);
        (self.list, self.waiting, self.paid, self.batch) =
            (old.list, old.waiting, old.paid, old.batch);
        #[cfg(not(omit = "sieve_kernel"))]
        self.sieve.inherit(old.sieve);
    }
}

impl<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> Layers<S, C, L, P> {
    /// The visited states with their parents, if it keeps those.
    pub fn trail(&self) -> &[(S, P)] {
        &self.list
    }

    pub fn into_trail(self) -> Vec<(S, P)> {
        self.list
    }

    /// Whether `unexpanded` gives all that is left to do: no further layer waits, and the visitor
    /// has seen every listed state.
    pub fn has_two_layers(&self) -> bool {
        self.waiting.is_empty() && self.untested == self.list.len()
    }

    /// The rest of the current layer, and the next one so far, each with its cost.
    pub fn unexpanded(&self) -> [(&[(S, P)], C); 2] {
        [
            (&self.list[self.layer.clone()], self.layer_cost),
            (&self.list[self.layer.end..], self.next_cost),
        ]
    }

    #[inline(always)]
    pub(super) fn must_pause(&self) -> bool {
        self.list.len() as isize >= self.pause
    }

    /// Makes the oldest unexpanded layer the current one, and goes on to fill a layer that costs
    /// `step` more. Says why not, if it cannot.
    #[inline(always)]
    pub(super) fn next_layer(&mut self, step: C, stint: &Stint<C>) -> Option<Status<S, C, P>> {
        if self.layer.end == self.list.len() {
            return Some(Status::Exhausted);
        }
        self.layer_cost = self.waiting.front().map_or(self.next_cost, |&(_, cost)| cost);
        match self.layer_cost.add_cost(step) {
            Some(cost) if !stint.allows(cost) => return Some(Status::Above(cost)),
            Some(cost) => {
                if let Some((end, _)) = self.waiting.pop_front() {
                    self.layer.end = (end - self.dropped) as usize;
                    self.fill_at(cost);
                    return None;
                }
                self.next_cost = cost;
            }
            None if stint.max_cost.is_some() || self.overflowed => return Some(Status::Exhausted),
            // That is an error only if the layer turns out to have a state.
            None => {
                self.waiting.clear();
                (self.overflowed, self.pause) = (true, -1);
            }
        }
        self.layer.end = self.list.len();
        None
    }

    /// Makes `cost` the cost of the layer being filled. If that has cheaper states, they wait.
    #[inline]
    fn fill_at(&mut self, cost: C) {
        let [current, end] = [self.layer.end, self.list.len()].map(|it| self.dropped + it as u64);
        if cost != self.next_cost && self.waiting.back().map_or(current, |it| it.0) < end {
            self.waiting.push_back((end, self.next_cost));
        }
        self.next_cost = cost;
    }

    /// Applies the moves that cost `step` to some `states` that cost `now`, and lists the unvisited
    /// results, until it is time to pause. Gives the first state that it has not expanded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn spread(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        visited: &mut impl Store<S, L>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        states: Range<usize>,
        [now, step]: [C; 2],
    ) -> Outcome<usize> {
        if visited.is_scattered() {
            return self.spread_batch(problem, visited, visitor, budget, states, [now, step]);
        }
        #[cfg(not(omit = "sieve_kernel"))]
        if self.suits_sieve(visited, &states) {
            return self.sift(problem, visited, visitor, budget, states, [now, step]);
        }
        let (label, mut parent) = (L::of(self.next_cost), states.start);
        loop {
            problem.successors(
                &self.list[parent].0.clone(),
                now,
                Some(step),
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, _, budget| match visited.relax(problem, &next, label, 0, budget)? {
                    Recorded::New => self.list(next, P::at(parent), visitor, budget),
                    _ => Ok(()),
                },
            )?;
            (parent, self.pause) = (parent + 1, self.pause - 1);
            if parent == states.end || self.must_pause() {
                return Ok(parent);
            }
        }
    }

    /// The same for one batch of states, whose results are looked up together.
    #[inline(never)]
    fn spread_batch(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        visited: &mut impl Store<S, L>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        mut states: Range<usize>,
        [now, step]: [C; 2],
    ) -> Outcome<usize> {
        let (mut batch, listed) = (std::mem::take(&mut self.batch), self.list.len());
        for parent in states.by_ref() {
            problem.successors(
                &self.list[parent].0.clone(),
                now,
                Some(step),
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, _, budget| {
                    if batch.len() == 2 * BATCH {
                        self.list_batch(problem, visited, visitor, budget, &mut batch)?;
                    }
                    match visited.place(problem, &next) {
                        Some(place) => budget.push(&mut batch, (next, P::at(parent), place)),
                        None => Ok(()),
                    }
                },
            )?;
            self.pause -= 1;
            if batch.len() >= BATCH || self.list.len() > listed || self.must_pause() {
                break;
            }
        }
        self.list_batch(problem, visited, visitor, budget, &mut batch)?;
        self.batch = batch;
        Ok(states.start)
    }

    #[inline(never)]
    fn list_batch(
        &mut self,
        problem: &impl Problem<State = S>,
        visited: &mut impl Store<S, L>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        batch: &mut Vec<(S, P, u64)>,
    ) -> Outcome {
        let label = L::of(self.next_cost);
        visited.prefetch(batch.iter().map(|&(_, _, place)| place));
        for (next, parent, place) in batch.drain(..) {
            if visited.relax_at(problem, (&next, place), label, 0, budget)? == Recorded::New {
                self.list(next, parent, visitor, budget)?;
            }
        }
        Ok(())
    }

    /// Lists a new state, and shows it to the visitor unless a goal is waiting to be reported.
    #[inline(always)]
    pub(super) fn list(
        &mut self,
        state: S,
        parent: P,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        if self.pause >= 0 && visitor.is_goal(&state, self.next_cost) {
            (self.goal, self.pause) = (Some(self.list.len()), -1);
        }
        budget.push(&mut self.list, (state, parent))
    }

    /// Drops the finished states, once they are half of the list.
    fn drop_finished(&mut self) {
        let finished = self.layer.start;
        if !P::KEPT && finished > 0 && 2 * finished >= self.list.len() {
            self.list.drain(..finished);
            self.dropped += finished as u64;
            self.layer = 0..self.layer.len();
            self.unclosed = self.unclosed.saturating_sub(finished);
        }
    }
}

impl<S: SearchSpace, C: Cost, L: Label<C>, P: Parent> Engine for Layers<S, C, L, P> {
    type State = S;
    type Cost = C;
    type Label = L;
    type Parent = P;

    const KIND: Kind = Kind::Layers;

    #[inline]
    fn seed(
        &mut self,
        start: S,
        cost: C,
        _: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        self.fill_at(cost);
        budget.push(&mut self.list, (start, P::ROOT))
    }

    #[inline]
    fn advance<Q: Problem<State = S, Cost = C>, V: Visitor<S, C>>(
        &mut self,
        problem: &Q,
        visited: &mut impl Store<S, L>,
        visitor: &mut V,
        budget: &mut Budget<'_>,
        stint: Stint<C>,
    ) -> Outcome<Status<S, C, P>> {
        // The starts are untested, and so are the states that were listed after a goal.
        let (mut status, cost) = (Status::Paused, self.next_cost);
        self.goal =
            (self.untested..self.list.len()).find(|&it| visitor.is_goal(&self.list[it].0, cost));
        if self.goal.is_none() {
            self.drop_finished();
            #[cfg(not(omit = "sieve_kernel"))]
            self.sieve.review(problem.bounds(), self.untested as u64 + self.dropped);
            self.pause = if self.overflowed { -1 } else { (self.list.len() + stint.fuel) as isize };
            status = if const { matches!(Q::COSTS.algorithm, Algorithm::Bfs) } {
                self.bfs(problem, visited, visitor, budget, stint)?
            } else if const { Q::COSTS.ranged } {
                self.zero_one_bfs_at_once(problem, visited, visitor, budget, stint)?
            } else {
                self.zero_one_bfs(problem, visited, visitor, budget, stint)?
            };
        }
        let cost = self.next_cost;
        if self.overflowed && self.list.len() > self.layer.end {
            return Err(overflow(cost, C::from_key(Q::COSTS.most)));
        }
        self.untested = self.goal.map_or(self.list.len(), |goal| goal + 1);
        let found = |at: usize| Settled { state: self.list[at].0.clone(), cost, link: P::at(at) };
        Ok(self.goal.map(found).map_or(status, Status::Found))
    }

    /// One expansion may list states beyond the goal, and those do not count.
    #[inline]
    fn discovered(&self) -> u64 {
        self.dropped + self.untested as u64
    }

    #[inline]
    fn cost(&self) -> C {
        self.next_cost
    }
}
