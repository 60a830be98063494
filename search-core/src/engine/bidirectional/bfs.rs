//! Breadth-first search from both ends, for moves that all cost the same.
//!
//! The sides add whole layers in turns. While they share no state, every path is longer than their
//! depths together, so the first state that both reach lies on a shortest path. One table
//! therefore serves both, and need only say whose each state is.

use super::{Audit, Meeting};
use crate::cost::Keyed;
use crate::engine::{Context, Link, Trail};
use crate::error::Outcome;
use crate::moves::{Moves, costs};
use crate::table::{Offered, Table};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;
/// Starts belong to neither side, since no move may enter one that is invalid. They are expanded
/// first, so the sides meet beside them.
const START: u64 = 2;

/// `goal` must be admitted, and must not be a start.
pub(crate) fn bidirectional_bfs<S: Moves>(
    Context { problem, budget }: &mut Context<'_, '_, S>,
    starts: Vec<S>,
    goal: S,
) -> Outcome<Option<Meeting<S>>> {
    let mut owners = Table::<S, u8>::new(&problem.bounds, budget);
    let mut trails = [Trail::new(true), Trail::new(true)];
    for (side, owner, roots) in [(FORWARD, START, starts), (BACKWARD, BACKWARD as u64, vec![goal])]
    {
        for root in roots {
            if owners.insert(&root, owner, |_| true, budget)? {
                budget.discover(1)?;
                trails[side].add(&root, Trail::<S>::ROOT)?;
            }
        }
    }

    // Each trail is its side's queue too, and ends with the layer to expand next.
    let mut layers = trails.each_ref().map(|trail| 0..trail.states().len());
    let (mut side, mut cost, mut audit) = (FORWARD, Some(0), Audit::default());
    while !layers[side].is_empty() {
        // The cost of a path found in this turn. Replaying the path reports an overflow.
        cost = cost.and_then(|cost| S::Cost::add_keys(cost, const { costs::<S>().most }));
        if budget.max_cost.is_some_and(|max| cost.is_none_or(|cost| cost > max)) {
            break;
        }
        for link in layers[side].clone() {
            let from = trails[side].state(link as Link).clone();
            audit.check_undoing(problem, &from)?;
            let (mut middle, mut work) = (None, 1);
            problem.expand(
                &from,
                0,
                None,
                #[inline(always)]
                |next, _, _| {
                    let (valid, theirs) = (|it: &S| problem.valid(it), |it| it == 1 - side as u64);
                    match owners.offer(&next, side as u64, valid, Some(theirs), budget)? {
                        Offered::Refused => return Ok(()),
                        Offered::New => budget.discover(1)?,
                        Offered::Replaced => middle = Some(next.clone()),
                    }
                    work += 1;
                    trails[side].add(&next, link as Link).map(drop)
                },
            )?;
            if let Some(middle) = middle {
                return Ok(Some(Meeting::at(&middle, trails.each_ref())));
            }
            budget.spend::<S::Cost>(work, cost.unwrap_or(S::Cost::MAX_KEY), || {
                trails.iter().map(Trail::bytes).sum()
            })?;
        }
        layers[side] = layers[side].end..trails[side].states().len();
        // The smaller layer goes next. Equal ones take turns, so that sides which run into each
        // other by one-way moves meet, and the false promise shows.
        if layers[1 - side].len() <= layers[side].len() {
            side = 1 - side;
        }
    }
    Ok(None)
}
