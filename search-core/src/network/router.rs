//! The questions about one trip in a network.

use std::fmt::{self, Debug};

use super::Network;
use super::prepared::Scratch;
use crate::answer::Path;
use crate::cost::{Arithmetic, Keyed};
use crate::declare::{Declaration, Moves};
use crate::error::{Outcome, SearchError, inconsistent, invalid};
use crate::limits::Budget;

/// Answers trips in a [`Network`]. Keep one for each thread, since making it takes longer than a
/// trip does.
///
/// Each answer is that of `from.search_in(&world).to(to)`: exactly for integers, and within
/// rounding for floats. Of several cheapest routes it may give another, but the same one on every
/// run.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let maze = Grid::parse(".#\n..")?;
/// let [top, corner, right] = [(0, 0), (1, 0), (1, 1)].map(|at| Walker(at.into()));
/// let network = top.search_in(&maze).prepare()?;
/// let mut router = network.router();
/// assert_eq!(router.cost(&top, &right)?, Some(2));
/// assert_eq!(router.route(&right, &top)?, Some((2, vec![right, corner, top])));
/// assert_eq!(router.path_in(&top, &right, &maze)?.map(|path| path.len()), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Router<'n, S: Moves> {
    network: &'n Network<S>,
    scratch: Scratch,
    /// The vertices of the last route.
    vertices: Vec<u32>,
}

/// A cost, and the states from one end to the other.
type Route<S> = (<S as Moves>::Cost, Vec<S>);

impl<'n, S: Moves> Router<'n, S> {
    pub(super) fn new(network: &'n Network<S>) -> Self {
        Self { network, scratch: Scratch::new(network.len()), vertices: Vec::new() }
    }

    /// The least cost from one state to another, or `None` if there is no path.
    ///
    /// # Errors
    /// [`SearchError::InvalidArgument`] if `from` is not in the network, and
    /// [`SearchError::CostOverflow`] if the cost does not fit its type.
    pub fn cost(&mut self, from: &S, to: &S) -> Result<Option<S::Cost>, SearchError> {
        Ok(self.find(from, to, false)?)
    }

    /// That cost, and the states of a cheapest path with both of its ends.
    ///
    /// # Errors
    /// As for [`cost`](Self::cost).
    pub fn route(&mut self, from: &S, to: &S) -> Result<Option<Route<S>>, SearchError> {
        let Some(cost) = self.find(from, to, true)? else { return Ok(None) };
        let states = self.vertices.iter().map(|&it| self.network.states[it as usize].clone());
        Ok(Some((cost, states.collect())))
    }

    /// The same route with its moves, which it finds by running them again in `world`.
    ///
    /// # Errors
    /// [`SearchError::InconsistentMoves`] if the world has changed along the route, and as for
    /// [`cost`](Self::cost).
    pub fn path_in<'w>(
        &mut self,
        from: &S,
        to: &S,
        world: &'w S::World<'w>,
    ) -> Result<Option<Path<S>>, SearchError>
    where
        S: 'w,
    {
        let Some((cost, mut states)) = self.route(from, to)? else { return Ok(None) };
        // Under a hand-written `Eq`, the network may hold a mirror image of the start.
        states[0].clone_from(from);
        let path = replay(&Declaration::new(world), &states, cost);
        Ok(Some(path.map_err(|fault| fault.in_changed_world("call `prepare()` again"))?))
    }

    /// Gives the cost, and lists the route's vertices if it `needs_route`.
    fn find(&mut self, from: &S, to: &S, needs_route: bool) -> Outcome<Option<S::Cost>> {
        let Network { bounds, index, prepared, capped, .. } = self.network;
        let from = index.get(bounds, from).ok_or_else(|| {
            invalid("`from` is not in the network; make it a start of `prepare()`")
        })?;
        let Some(to) = index.get(bounds, to) else { return Ok(None) };
        let Some((length, meeting)) = prepared.meet(&mut self.scratch, from, to) else {
            return Ok(None);
        };
        let capped = capped.as_ref().filter(|capped| length >= capped.cap);
        if needs_route || capped.is_some() {
            prepared.unpack(&mut self.scratch, meeting, &mut self.vertices);
        }
        if let Some(capped) = capped {
            return capped.correct(&mut self.vertices);
        }
        let overflow = || {
            let reason = format!("{length} exceeds {:?}", S::Cost::from_key(S::Cost::MAX_KEY));
            SearchError::CostOverflow { reason }
        };
        Ok(Some(S::Cost::cost_from_f64(length).ok_or_else(overflow)?))
    }
}

/// The path along a route that had this cost when it was prepared.
fn replay<S: Moves>(problem: &Declaration<'_, S>, route: &[S], cost: S::Cost) -> Outcome<Path<S>> {
    if problem.bounds.number(&route[0]).is_none() {
        return Err(inconsistent("its start is now out of bounds".into()));
    }
    let step = |from: &S, now, to: &S| problem.look_up_step(from, now, to);
    let path = Path::joined(route, S::Cost::ZERO_COST, &mut Budget::unlimited(), step)?;
    if path.cost().to_key().abs_diff(cost.to_key()) > S::Cost::ROUNDING * path.len() as u64 {
        return Err(inconsistent(format!("it cost {cost} when prepared and {} now", path.cost())));
    }
    Ok(path)
}

impl<S: Moves> Debug for Router<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").field("network", self.network).finish_non_exhaustive()
    }
}
