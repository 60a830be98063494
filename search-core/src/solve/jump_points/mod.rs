//! Jump point search, where a declaration's shifts are the eight ways of a game's map.
//!
//! It is A* on another problem, whose moves scan the map. It prepares nothing.

mod scans;

use std::cell::Cell;

use scans::{JumpPoint, Scans, Trip};

use crate::cost::{Algorithm, Arithmetic, Keyed};
use crate::declare::{Declaration, Moves, OnGrid};
use crate::drive::{Run, Starts};
use crate::engine::AStar;
use crate::error::{Outcome, invalid};
use crate::limits::Budget;
use crate::problem::Problem;
use crate::space::Bounds;
use crate::store::route;
use crate::world::grid::Offset;

/// Whole numbers below this are exact as floats, and more than any rounding margin apart.
const EXACT: f64 = (1_u64 << 48) as f64;
/// The share by which a float limit is raised, so that no order of summing hides a path.
const MARGIN: f64 = 1e-3;

/// Whether the moves may be the eight ways, as far as their declaration shows.
pub(crate) const fn may_jump<S: Moves>() -> bool {
    let costs = Declaration::<S>::COSTS;
    let has_numbers =
        !S::Cost::IS_CUSTOM_COST && !matches!(costs.algorithm, Algorithm::BellmanFord);
    costs.shifts_around_corners && has_numbers
}

/// What jump point search has made of a trip.
pub(crate) enum Jumped<S> {
    /// Every state of a cheapest path. Under floats it may cost a little more than `max_cost`.
    Route(Vec<S>),
    Unreachable,
    /// The moves or the starts do not suit it.
    Declined,
}

pub(crate) fn search<S: Moves>(
    problem: &Declaration<'_, S>,
    starts: &Starts<S, S::Cost>,
    goal: &S,
    budget: &mut Budget<'_>,
) -> Outcome<Jumped<S>> {
    let grid = &OnGrid::<S>::OF;
    let Some([side, diagonal]) = eight_ways(problem).filter(|_| starts.pricing.is_none()) else {
        return Ok(Jumped::Declined);
    };
    #[cfg(feature = "__trace")]
    crate::kernel::trace("jump points");
    let mut trip = Trip { goal: (grid.pos)(goal), side, diagonal };
    let points: Vec<_> = starts.states.iter().map(|it| JumpPoint::start((grid.pos)(it))).collect();
    let margin = if S::Cost::WHOLE { 1.0 } else { 1.0 + MARGIN };
    let most = starts.max_cost.map(|max| max.cost_to_f64() * margin);
    let view = &problem.view();
    let scans = Scans {
        is_open: |at| view.admits(&(OnGrid::<S>::OF.state)(at)),
        bounds: &Bounds::new(&problem.bounds.axes()[0]),
        trip,
        least: points.iter().map(|it| trip.estimate_from(it.at)).fold(f64::MAX, f64::min),
        most: most.unwrap_or(f64::MAX),
        expansions: &Cell::new(0),
    };

    let mut run = Run::<AStar<JumpPoint, f64>>::new(&scans);
    run.start_guided(&scans, Starts::free(points, most), &mut trip, budget)?;
    let Some(found) = run.next_goal(&scans, &mut trip, budget)? else {
        return Ok(Jumped::Unreachable);
    };
    let turns = route(&run.engine.nodes[..], found.link, |point| point.at, budget)?;
    let (mut at, mut states) = (turns[0], vec![(grid.state)(turns[0])]);
    for turn in turns {
        // Each leg takes its diagonal steps first.
        while at != turn {
            let Offset { rows, cols } = turn - at;
            at += Offset::new(rows.signum(), cols.signum());
            budget.push(&mut states, (grid.state)(at))?;
        }
    }
    Ok(Jumped::Route(states))
}

/// The costs of a side and a diagonal step, if the shifts are the eight ways and no sum overflows.
fn eight_ways<S: Moves>(problem: &Declaration<'_, S>) -> Option<[f64; 2]> {
    let (mut costs, mut seen, mut is_regular) = ([None; 2], 0_u32, true);
    let listed = problem.shifts(|Offset { rows, cols }, cost, cuts_corners| {
        let is_diagonal = rows != 0 && cols != 0;
        let is_alike = *costs[usize::from(is_diagonal)].get_or_insert(cost) == cost;
        is_regular &= is_alike && !(is_diagonal && cuts_corners);
        let is_near = rows.unsigned_abs() <= 1 && cols.unsigned_abs() <= 1;
        seen |= if is_near { 1 << (3 * rows + cols + 4) } else { u32::MAX };
        // Any error ends a list of shifts that may be long.
        if seen == u32::MAX { Err(invalid("")) } else { Ok(()) }
    });
    listed.ok()?;
    let [side, diagonal] = [costs[0]?.cost_to_f64(), costs[1]?.cost_to_f64()];
    let greatest = S::Cost::from_key(S::Cost::MAX_KEY).cost_to_f64();
    let room = if S::Cost::WHOLE { greatest.min(EXACT) } else { greatest };
    let fits = 4.0 * diagonal * problem.bounds.combinations() as f64 <= room;
    let suits = side.is_normal() && side <= diagonal && diagonal <= 2.0 * side;
    (is_regular && seen == 0b111_101_111 && suits && fits).then_some([side, diagonal])
}
