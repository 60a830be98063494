//! Breadth-first search from both ends, for moves that all cost the same.
//!
//! The sides add whole layers in turns. While they share no state, every path is longer than their
//! depths together, so the first state that both reach lies on a shortest path.

use super::Meeting;
use crate::cost::{Arithmetic, Cost, CostSet, Declared};
use crate::drive::{Run, Starts};
use crate::engine::{Layers, StopIf};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::{Adapter, Deadline, Problem};
use crate::space::SearchSpace;
use crate::store::Link;
use crate::store::route;

pub(super) fn meet<S: SearchSpace, C: Cost, P: Problem<State = S, Cost = C>>(
    problem: &P,
    Starts { states, max_cost, .. }: Starts<S, C>,
    goal: S,
    budget: &mut Budget<'_>,
) -> Outcome<Option<Meeting<S>>> {
    let hops = &Hops(problem);
    let mut sides = [Run::<Layers<S, u64, (), Link>>::new(hops), Run::new(hops)];
    for (side, states) in sides.iter_mut().zip([states, vec![goal]]) {
        side.start(hops, Starts::free(states, Some(0)), budget)?;
    }
    // The starts go first, since the other side cannot enter one that is invalid.
    let (mut turn, mut cost) = (0, Some(C::ZERO_COST));
    loop {
        // The cost of a path found in this turn. Replaying the path reports an overflow.
        cost = cost.and_then(|cost| cost.add_cost(C::from_key(P::COSTS.most)));
        if max_cost.is_some_and(|max| cost.is_none_or(|cost| cost > max)) {
            return Ok(None);
        }
        let [first, second] = &mut sides;
        let (side, other) = if turn == 0 { (first, &*second) } else { (second, &*first) };
        let depth = &mut side.engine.frontier.cursor.max_cost;
        *depth = depth.map(|depth| depth + 1);
        let mut meets = StopIf(|state: &S| other.engine.has_visited(problem, state));
        if let Some(middle) = side.next_goal(hops, &mut meets, budget)? {
            let [forward, backward] = sides.each_ref().map(|side| {
                let trail = &side.engine.frontier.lists.states[..];
                let link = trail.iter().rposition(|(state, _)| *state == middle.state);
                route(trail, link.unwrap_or_default() as Link, S::clone, budget)
            });
            return Ok(Some([forward?, backward?]));
        }
        // The smaller layer goes next. Equal ones take turns, so that sides which run into each
        // other by one-way moves meet, and the false promise shows.
        let [own, others] = [&*side, other].map(|side| {
            side.engine.frontier.lists.states.len() - side.engine.frontier.cursor.filling
        });
        if own == 0 {
            return Ok(None);
        }
        if others <= own {
            turn = 1 - turn;
        }
    }
}

/// The same moves at cost 1, so that a side's cost is its depth and never overflows.
struct Hops<'a, P>(&'a P);

impl<P: Problem> Adapter for Hops<'_, P> {
    type Inner = P;
    type Cost = u64;

    const COSTS: CostSet = CostSet::of::<u64>(&[Declared::between("", 1, 1)]);

    #[inline(always)]
    fn inner(&self) -> &Self::Inner {
        self.0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn adapted<D: Deadline>(
        &self,
        from: &P::State,
        _: u64,
        _: Option<u64>,
        deadline: &mut D,
        mut visit: impl FnMut(P::State, u64, &mut D) -> Outcome,
    ) -> Outcome {
        self.0.successors(
            from,
            P::Cost::ZERO_COST,
            None,
            deadline,
            #[inline(always)]
            |next, _, deadline| visit(next, 1, deadline),
        )
    }
}
