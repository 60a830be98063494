//! Dijkstra's algorithm from both ends.
//!
//! Each new label is compared with the other side's. A cheaper path than the best meeting so far
//! would need a move from a state that one side has not expanded to one that the other has not,
//! so the search ends once the two fronts and the cheapest move add up to that meeting.

use super::Meeting;
use crate::cost::{Cost, overflow};
use crate::drive::{Run, Starts};
use crate::engine::{Dijkstra, Engine, StopAlways, Visitor};
use crate::error::{Outcome, SearchError};
use crate::limits::Budget;
use crate::problem::Problem;
use crate::space::{Bounds, SearchSpace};
use crate::store::{Link, Table, route};

/// What both sides have learnt together.
struct Meetings<S, C> {
    /// The cheapest meeting: its cost and its state.
    best: Option<(C, S)>,
    /// The two halves of a meeting whose cost overflows.
    overflowed: Option<(C, C)>,
    /// For each side, no state that it has yet to expand is cheaper than this.
    fronts: [C; 2],
    cheapest_move: C,
    max_cost: Option<C>,
    /// How many states the sides have settled. No front is a sum of more moves.
    settled: u64,
}

impl<S, C: Cost> Meetings<S, C> {
    /// Whether no path that is still unknown can matter.
    fn are_enough(&self) -> bool {
        let [forward, backward] = self.fronts;
        let least = forward.add_cost(backward).and_then(|both| both.add_cost(self.cheapest_move));
        let Some(least) = least else { return self.best.is_some() };
        // The path's own sum, from left to right, may round a little lower.
        self.best.as_ref().is_some_and(|(best, _)| *best <= least)
            || self.max_cost.is_some_and(|max| least.before_rounding(self.settled) > max)
    }
}

/// One side's turn, which lasts while its cost stays the same, and for `states` at least.
struct Turn<'a, S: SearchSpace, C: Copy> {
    meetings: &'a mut Meetings<S, C>,
    side: usize,
    states: u64,
    bounds: &'a Bounds<S>,
    other: &'a Table<S, C>,
}

impl<S: SearchSpace, C: Cost> Visitor<S, C> for Turn<'_, S, C> {
    fn is_goal(&mut self, _: &S, cost: C) -> bool {
        let has_risen = cost > std::mem::replace(&mut self.meetings.fronts[self.side], cost);
        self.states = self.states.saturating_sub(1);
        self.meetings.settled += 1;
        (has_risen && self.states == 0) || self.meetings.are_enough()
    }

    #[inline]
    fn labelled(&mut self, state: &S, cost: C) {
        let Some(rest) = self.other.get(self.bounds, state) else { return };
        let Meetings { best, overflowed, .. } = self.meetings;
        match cost.add_cost(rest) {
            Some(cost) if best.as_ref().is_some_and(|(best, _)| *best <= cost) => {}
            Some(cost) => *best = Some((cost, state.clone())),
            None => *overflowed = Some((cost, rest)),
        }
    }
}

pub(super) fn meet<S: SearchSpace, C: Cost, P: Problem<State = S, Cost = C>>(
    problem: &P,
    Starts { states, max_cost, .. }: Starts<S, C>,
    goal: S,
    budget: &mut Budget<'_>,
) -> Outcome<Option<Meeting<S>>> {
    let (bounds, never) = (problem.bounds(), &mut StopAlways::<false>);
    let mut sides = [Run::<Dijkstra<S, C, Link>>::new(problem), Run::new(problem)];
    // Floats that are added from the goal may exceed a limit that the path keeps.
    let ends =
        [Starts::free(states, max_cost), Starts::free(vec![goal], max_cost.filter(|_| C::WHOLE))];
    for (side, starts) in sides.iter_mut().zip(ends) {
        side.start(problem, starts, budget)?;
    }
    let (fronts, cheapest_move) = ([C::ZERO_COST; 2], C::from_key(P::COSTS.least));
    let mut meetings =
        Meetings { best: None, overflowed: None, fronts, cheapest_move, max_cost, settled: 0 };

    // The starts go first, since the other side cannot enter one that is invalid.
    let (mut turn, mut exhausted, mut has_overflowed) = (0, false, false);
    while !exhausted && !meetings.are_enough() {
        let [first, second] = &mut sides;
        let (side, other) = if turn == 0 { (first, &*second) } else { (second, &*first) };
        let states = side.engine.progress().0 / 32;
        let mut visitor = Turn {
            meetings: &mut meetings,
            side: turn,
            states,
            bounds,
            other: &other.engine.table,
        };
        exhausted = match side.next_goal(problem, &mut visitor, budget) {
            Ok(stop) => stop.is_none(),
            Err(fault) if matches!(*fault.0, SearchError::CostOverflow { .. }) => {
                has_overflowed = true;
                true
            }
            Err(fault) => return Err(fault),
        };
        if !exhausted && other.engine.progress().0 <= side.engine.progress().0 {
            turn = 1 - turn;
        }
    }

    if let Some((_, middle)) = &meetings.best {
        let [forward, backward] = sides.each_ref().map(|side| {
            let (trail, parent) = (&side.engine.frontier.trail[..], side.engine.parent_of(middle));
            let mut half = route(trail, parent, S::clone, budget)?;
            budget.push(&mut half, middle.clone()).map(|()| half)
        });
        return Ok(Some([forward?, backward?]));
    }
    if let Some((a, b)) = meetings.overflowed.filter(|_| max_cost.is_none()) {
        return Err(overflow(a, b));
    }
    // An overflow beyond the goal may be out of the starts' reach, so their side has the last word.
    if has_overflowed {
        sides[0].next_goal(problem, never, budget)?;
    }
    Ok(None)
}
