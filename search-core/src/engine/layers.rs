//! The list of states that BFS and 0-1 BFS work through.
//!
//! Both apply the moves in order of the cost at which they arrive, so the first visit to a state is
//! its cheapest. A state is therefore listed once, and the list is sorted by cost.

use std::marker::PhantomData;
use std::ops::Range;

use super::batch::{self, Candidate, ENOUGH, Slots};
use super::{Engine, Kind, Settled, Status, Stint, Visitor};
use crate::budget::Budget;
use crate::cost::{Algorithm, Cost, overflow};
use crate::error::Outcome;
use crate::problem::Problem;
use crate::space::SearchSpace;
use crate::store::{Label, Parent, Recorded, Store};

/// The fewest finished states that are worth moving the list for.
const LEAST_DROPPED: usize = 512;

/// A list that ends with the layer being expanded, and then the layer being filled.
pub(crate) struct Layers<S, C, L, P> {
    /// Each state with its parent. Where parents are kept, this is the trail too.
    pub(super) list: Vec<(S, P)>,
    /// The states of the current layer whose paid moves are yet to be applied.
    pub(super) layer: Range<usize>,
    pub(super) cost: C,
    /// The cost of the states after the current layer.
    pub(super) next_cost: C,
    /// The first of those states whose free moves are yet to be applied.
    pub(super) unclosed: usize,
    /// Whether `next_cost` is in truth too great for the cost type.
    overflowed: bool,
    /// The first state that the visitor has not seen.
    untested: usize,
    /// How many finished states the list has dropped.
    dropped: u64,
    slots: Vec<Option<Candidate<S, P>>>,
    label: PhantomData<L>,
}

impl<S, C: Cost, L, P> Default for Layers<S, C, L, P> {
    #[inline]
    fn default() -> Self {
        Self {
            list: Vec::new(),
            layer: 0..0,
            cost: C::ZERO_COST,
            next_cost: C::ZERO_COST,
            unclosed: 0,
            overflowed: false,
            untested: 0,
            dropped: 0,
            slots: Vec::new(),
            label: PhantomData,
        }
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

    /// The rest of the current layer, and the next one so far, each with its cost.
    pub fn unexpanded(&self) -> [(&[(S, P)], C); 2] {
        [
            (&self.list[self.layer.clone()], self.cost),
            (&self.list[self.layer.end..], self.next_cost),
        ]
    }

    /// Shows the visitor the new states, up to the first goal among them.
    #[inline(always)]
    pub(super) fn find_goal(
        &mut self,
        visitor: &mut impl Visitor<S, C>,
    ) -> Option<Settled<S, C, P>> {
        let (first, cost) = (self.untested, self.next_cost);
        self.untested = self.list.len();
        let after = self.list[first..].iter().position(|(it, _)| visitor.is_goal(it, cost))?;
        self.untested = first + after + 1;
        Some(Settled {
            state: self.list[first + after].0.clone(),
            cost,
            link: P::at(first + after),
        })
    }

    /// Makes the filled layer the current one, and begins a layer that costs `step` more. Says why
    /// not, if it cannot.
    #[inline(always)]
    pub(super) fn next_layer(&mut self, step: C, stint: &Stint<C>) -> Option<Status<S, C, P>> {
        if self.layer.end == self.list.len() {
            return Some(Status::Exhausted);
        }
        self.cost = self.next_cost;
        match self.cost.add_cost(step) {
            Some(cost) if stint.allows(cost) => self.next_cost = cost,
            Some(cost) => return Some(Status::Above(cost)),
            None if stint.max_cost.is_some() => return Some(Status::Exhausted),
            // That is an error only if the layer turns out to have a state.
            None => self.overflowed = true,
        }
        let finished = self.layer.end;
        self.layer = finished..self.list.len();
        if !P::KEPT && finished >= LEAST_DROPPED && finished >= self.layer.len() {
            self.drop_finished();
        }
        None
    }

    #[cold]
    fn drop_finished(&mut self) {
        self.list.drain(..self.layer.start);
        self.dropped += self.layer.start as u64;
        let len = self.list.len();
        (self.layer, self.unclosed, self.untested) = (0..len, len, len);
    }

    /// Applies the moves that cost `step` to a batch from the head of `states`, which cost `now`,
    /// and lists the unvisited results. Gives the first state after the batch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn spread(
        &mut self,
        problem: &impl Problem<State = S, Cost = C>,
        store: &mut impl Store<S, L>,
        budget: &mut Budget<'_>,
        states: Range<usize>,
        [now, step]: [C; 2],
        fuel: &mut usize,
    ) -> Outcome<usize> {
        let (list, slots, label) = (&mut self.list, &mut self.slots[..], L::of(self.next_cost));
        let (listed, mut parent, mut held) = (list.len(), states.start, 0);
        let end = states.end.min(states.start + *fuel);
        loop {
            let from = list[parent].0.clone();
            problem.successors(
                &from,
                now,
                Some(step),
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |state, _, budget| {
                    let Some((place, unvisited)) = store.screen(problem, &state, label, false)
                    else {
                        return Ok(());
                    };
                    if held >= slots.len() {
                        Self::list_early(list, slots, problem, store, budget, label)?;
                        held = 0;
                    }
                    slots[held] = Some(Candidate { state, place, with: P::at(parent) });
                    held += usize::from(unvisited);
                    Ok(())
                },
            )?;
            parent += 1;
            if parent == end || held >= ENOUGH || list.len() > listed {
                break;
            }
        }
        Self::list(list, &mut slots[..held], problem, store, budget, label)?;
        if self.overflowed && self.list.len() > listed {
            return Err(overflow(now, step));
        }
        *fuel = fuel.saturating_sub(parent - states.start + self.list.len() - listed);
        Ok(parent)
    }

    /// Lists the candidates that prove new and valid.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list(
        list: &mut Vec<(S, P)>,
        slots: &mut Slots<S, P>,
        problem: &impl Problem<State = S>,
        store: &mut impl Store<S, L>,
        budget: &mut Budget<'_>,
        label: L,
    ) -> Outcome {
        for Candidate { state, place, with: parent } in batch::drain(slots, store) {
            if store.record(problem, (&state, place), label, 0, budget)? == Recorded::New {
                budget.push(list, (state, parent))?;
            }
        }
        Ok(())
    }

    /// The same in the middle of a state's moves, where a call keeps the loop small.
    #[cold]
    #[inline(never)]
    fn list_early(
        list: &mut Vec<(S, P)>,
        slots: &mut Slots<S, P>,
        problem: &impl Problem<State = S>,
        store: &mut impl Store<S, L>,
        budget: &mut Budget<'_>,
        label: L,
    ) -> Outcome {
        Self::list(list, slots, problem, store, budget, label)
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
        self.next_cost = cost;
        batch::provide(&mut self.slots, budget)?;
        budget.push(&mut self.list, (start, P::ROOT))
    }

    #[inline]
    fn advance<Q: Problem<State = S, Cost = C>, V: Visitor<S, C>>(
        &mut self,
        problem: &Q,
        store: &mut impl Store<S, L>,
        visitor: &mut V,
        budget: &mut Budget<'_>,
        stint: Stint<C>,
    ) -> Outcome<Status<S, C, P>> {
        if const { matches!(Q::COSTS.algorithm, Algorithm::Bfs) } {
            self.bfs(problem, store, visitor, budget, stint)
        } else {
            self.zero_one_bfs(problem, store, visitor, budget, stint)
        }
    }

    /// A batch may list states beyond the goal, and those do not count.
    #[inline]
    fn discovered(&self) -> u64 {
        self.dropped + self.untested as u64
    }

    #[inline]
    fn cost(&self) -> C {
        self.next_cost
    }
}
