//! Dijkstra's algorithm from both ends.
//!
//! Each new label is compared with the other side's. A cheaper path than the best meeting so far
//! would need a move from a state that one side has not expanded to one that the other has not,
//! so the search ends once the two fronts and the cheapest move add up to that meeting.

use super::{Audit, Meeting};
use crate::cost::{Key, Keyed, overflow};
use crate::engine::{Context, Dijkstra, Hit, Trail};
use crate::error::Outcome;
use crate::moves::{Moves, costs};

struct Side<S: Moves> {
    search: Dijkstra<S>,
    /// The cheapest state that is yet to be expanded.
    front: Option<Hit<S>>,
    /// The states labelled since this side's turn began: about the work of its next turn.
    work: usize,
}

impl<S: Moves> Side<S> {
    fn new(cx: &mut Context<'_, '_, S>, starts: Vec<S>) -> Outcome<Self> {
        let mut search = Dijkstra::new(cx, starts, Trail::new(true))?;
        Ok(Self { front: search.settle(), search, work: 0 })
    }
}

/// `goal` must be admitted, and must not be a start.
pub(crate) fn bidirectional_dijkstra<S: Moves>(
    cx: &mut Context<'_, '_, S>,
    starts: Vec<S>,
    goal: S,
) -> Outcome<Option<Meeting<S>>> {
    let mut sides = [Side::new(cx, starts)?, Side::new(cx, vec![goal])?];
    let mut best: Option<(Key, S)> = None;
    let mut overflowed = None;
    let mut audit = Audit::default();
    let (mut turn, mut turn_cost) = (0, 0);

    while let [Some(forward), Some(backward)] = sides.each_ref().map(|side| side.front.as_ref()) {
        let fronts = [forward.cost, backward.cost];
        let least = S::Cost::add_keys(fronts[0], fronts[1])
            .and_then(|both| S::Cost::add_keys(both, const { costs::<S>().least }));
        let enough = match (&best, least) {
            (Some((best, _)), Some(least)) => *best <= least,
            (None, Some(least)) => !cx.budget.affords(least.saturating_sub(S::Cost::ROUNDING)),
            (best, None) => best.is_some() || cx.budget.max_cost.is_some(),
        };
        if enough {
            break;
        }
        // A turn lasts while the cost stays the same. The first covers the starts, which the
        // other side cannot enter if they are invalid.
        if fronts[turn] != turn_cost {
            turn = usize::from(sides[1].work < sides[0].work);
            turn_cost = fronts[turn];
            sides[turn].work /= 2;
        }

        let [first, second] = &mut sides;
        let (side, other) = if turn == 0 { (first, &*second) } else { (second, &*first) };
        let Some(from) = side.front.take() else { break };
        audit.check_undoing(&cx.problem, &from.state)?;
        let before = side.work;
        side.search.relax(cx, std::slice::from_ref(&from), |next| {
            side.work += 1;
            let Some(rest) = other.search.labels.table.get(&next.state) else { return };
            match S::Cost::add_keys(next.cost, rest) {
                Some(cost) if best.as_ref().is_some_and(|(best, _)| *best <= cost) => {}
                Some(cost) => best = Some((cost, next.state.clone())),
                None => overflowed = Some((next.cost, rest)),
            }
        })?;
        side.front = side.search.settle();
        cx.budget.spend::<S::Cost>(
            1 + side.work - before,
            least.unwrap_or(S::Cost::MAX_KEY),
            || side.search.bytes() + other.search.bytes(),
        )?;
    }

    if let Some((_, middle)) = best {
        let trails = sides.each_ref().map(|side| &side.search.labels.trail);
        return Ok(Some(Meeting::at(&middle, trails)));
    }
    if let Some((a, b)) = overflowed.filter(|_| cx.budget.max_cost.is_none()) {
        return Err(overflow::<S::Cost>(a, b));
    }
    // An overflow beyond the goal may be out of the starts' reach, so their side has the last word.
    let [forward, backward] = &mut sides;
    let doubtful = backward.front.is_none() && backward.search.labels.check_overflows(cx).is_err();
    if doubtful || forward.front.is_none() {
        forward.search.relax(cx, forward.front.as_slice(), |_| ())?;
        forward.search.run(cx, &mut |_| false)?;
    }
    Ok(None)
}
