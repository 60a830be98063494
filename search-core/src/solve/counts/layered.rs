//! Counting where every move costs the same: a BFS that adds each state's count to those of its
//! results in the next layer. It forgets the counts of the states that it has expanded.

use std::mem::take;

use super::Tally;
use crate::cost::{Cost, Key, Keyed, overflow};
use crate::drive::Starts;
use crate::error::{Outcome, rare};
use crate::kernel::look_ahead;
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::space::{Bounds, SearchSpace};
use crate::store::{Hashed, Index, Link};
use crate::strategy::{COUNTED_CHUNK, LOOK_AHEAD_KERNEL, is_large_graph};

/// A state's place is its rank in the order of discovery.
struct Counter<S, G, T: Tally> {
    goal: G,
    tally: T,
    /// The states from the place `first` on, with their counts.
    list: Vec<(S, T::Count)>,
    first: Link,
    /// Where in the list the next state to expand is, and where its layer ends.
    at: usize,
    end: usize,
    /// How many moves lead to the next layer, and to the last one that is wanted.
    depth: u64,
    last_depth: u64,
    /// The places of the goals, which are all in the next layer.
    goals: Vec<Link>,
}

pub(super) fn count<S: SearchSpace, C: Cost, Q: Problem<State = S, Cost = C>, T: Tally>(
    problem: &Q,
    starts: Starts<S, C>,
    mut goal: impl FnMut(&S) -> bool,
    tally: T,
    budget: &mut Budget<'_>,
) -> Outcome<Option<(C, T::Count)>> {
    budget.note("BFS; layers; counts")?;
    let bounds = problem.bounds();
    let (mut index, mut list, mut goals) = (Index::Hashed(Hashed::new()), Vec::new(), Vec::new());
    budget.for_each(starts.states, |start, budget| {
        if index.get(bounds, &start).is_some() {
            return Ok(());
        }
        let place = list.len() as Link;
        index.add(bounds, (&start, bounds.number(&start)), place, budget)?;
        if goal(&start) {
            budget.push(&mut goals, place)?;
        }
        budget.push(&mut list, (start, tally.one()))
    })?;
    budget.spend(list.len() as u64, 0.0)?;

    let depth_at = |key: Key| (key - C::ZERO_KEY) / (Q::COSTS.most - C::ZERO_KEY);
    // Without `max_cost`, a state in the layer after the deepest is an overflow.
    let deepest = depth_at(C::MAX_KEY);
    let limit = starts.max_cost.map_or(deepest.saturating_add(1), |max| depth_at(max.to_key()));
    let last_depth = if goals.is_empty() { limit } else { 0 };
    let mut it =
        Counter { goal, tally, list, first: 0, at: 0, end: 0, depth: 0, last_depth, goals };
    let mut goes_on = true;
    while goes_on {
        if 2 * it.at >= it.list.len() {
            it.list.drain(..it.at);
            (it.first, it.end, it.at) = (it.first + it.at as Link, it.end - it.at, 0);
        }
        let (fuel, known) = (budget.fuel().min(COUNTED_CHUNK) as usize, it.list.len());
        // A layer is expanded to its end, so this runs no move that would not run anyway.
        if const { LOOK_AHEAD_KERNEL } && is_large_graph(bounds) {
            let states = &it.list[it.at..it.end.min(it.at + fuel)];
            look_ahead::in_list(problem.view(), states, cost_at::<Q>(it.depth.saturating_sub(1)));
        }
        goes_on = match &mut index {
            Index::Flat(links) if const { Bounds::<S>::NUMBERED } => {
                it.advance(problem.view(), &mut links[..], fuel, budget)?
            }
            index => it.advance(problem.view(), index, fuel, budget)?,
        };
        let now = cost_at::<Q>(it.depth.saturating_sub(1));
        budget.spend((it.list.len() - known) as u64, now.cost_to_f64())?;
        budget.check_time()?;
    }
    if it.depth > deepest && it.end < it.list.len() {
        return Err(overflow(cost_at::<Q>(deepest), cost_at::<Q>(1)));
    }
    let counts = it.goals.iter().map(|place| it.list[(place - it.first) as usize].1);
    let total = counts.reduce(|sum, count| tally.add(sum, count));
    Ok(total.map(|total| (cost_at::<Q>(it.depth), total)))
}

/// The cost of so many moves, which must not overflow.
#[inline(always)]
fn cost_at<Q: Problem>(depth: u64) -> Q::Cost {
    let zero = Q::Cost::ZERO_KEY;
    Q::Cost::from_key(zero + depth * (Q::COSTS.most - zero))
}

impl<S: SearchSpace, G: FnMut(&S) -> bool, T: Tally> Counter<S, G, T> {
    /// Expands at most `fuel` states, and says whether the search goes on.
    #[inline(never)]
    fn advance<Q: Problem<State = S>>(
        &mut self,
        problem: Q,
        places: &mut (impl Places<S> + ?Sized),
        fuel: usize,
        budget: &mut Budget<'_>,
    ) -> Outcome<bool> {
        let (problem, mut list) = (&problem, take(&mut self.list));
        let Self { first, mut at, mut end, mut depth, .. } = *self;
        let (pause, most) = (at + fuel, list.len().saturating_add(budget.fuel() as usize));
        let goes_on = loop {
            if at == end {
                if at == list.len() || depth == self.last_depth {
                    break false;
                }
                (depth, end) = (depth + 1, list.len());
            }
            if at == pause || list.len() >= most {
                break true;
            }
            let (from, count) = list[at].clone();
            at += 1;
            problem.successors(
                &from,
                cost_at::<Q>(depth - 1),
                None,
                budget,
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, _, budget| {
                    let Some(number) = problem.number(&next).filter(|_| problem.is_valid(&next))
                    else {
                        return Ok(());
                    };
                    let new = first + list.len() as Link;
                    match places.enter(problem.bounds(), (&next, number), new, budget)? {
                        None => {
                            if (self.goal)(&next) {
                                rare();
                                self.last_depth = depth;
                                budget.push(&mut self.goals, new)?;
                            }
                            budget.push(&mut list, (next, count))?;
                        }
                        Some(place) if place >= first + end as Link => {
                            let sum = &mut list[(place - first) as usize].1;
                            *sum = self.tally.add(*sum, count);
                        }
                        Some(_) => {}
                    }
                    Ok(())
                },
            )?;
        };
        (self.list, self.at, self.end, self.depth) = (list, at, end, depth);
        Ok(goes_on)
    }
}

/// An index in any form, or a flat one, which gets a loop of its own.
trait Places<S: SearchSpace> {
    /// The place of a numbered state. If it has none, it gets the `new` one.
    fn enter(
        &mut self,
        bounds: &Bounds<S>,
        numbered: (&S, u64),
        new: Link,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Link>>;
}

impl<S: SearchSpace> Places<S> for Index<S> {
    #[inline(always)]
    fn enter(
        &mut self,
        bounds: &Bounds<S>,
        (state, number): (&S, u64),
        new: Link,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Link>> {
        let known = self.get(bounds, state);
        if known.is_none() {
            self.add(bounds, (state, Some(number)), new, budget)?;
        }
        Ok(known)
    }
}

impl<S: SearchSpace> Places<S> for [Link] {
    #[inline(always)]
    fn enter(
        &mut self,
        _: &Bounds<S>,
        (_, number): (&S, u64),
        new: Link,
        _: &mut Budget<'_>,
    ) -> Outcome<Option<Link>> {
        let known = self[number as usize].checked_sub(1);
        if known.is_none() {
            self[number as usize] = new + 1;
        }
        Ok(known)
    }
}
