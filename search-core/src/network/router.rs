//! The questions about one trip in a network.

use std::fmt::{self, Debug};

use super::prepared::Scratch;
use super::{Network, Ways};
use crate::answer::Path;
use crate::budget::Budget;
use crate::cost::{Arithmetic, Cost, Keyed};
use crate::declare::{Declaration, Moves};
use crate::engine::StopIf;
use crate::error::{Outcome, SearchError, inconsistent, invalid};
use crate::run::{Listed, Outward, Starts, Vertex};
use crate::store::{Arcs, Link, route};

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
        let Some((cost, states)) = self.route(from, to)? else { return Ok(None) };
        let problem = Declaration::new(world);
        if problem.bounds.number(from).is_none() {
            return Err(inconsistent("its start is now out of bounds".into()).into());
        }
        let path = Path::along(&problem, &states, S::Cost::ZERO_COST)?;
        if path.cost().to_key().abs_diff(cost.to_key()) > S::Cost::ROUNDING * path.len() as u64 {
            let reason = format!("it cost {cost} when prepared and {} now", path.cost());
            return Err(inconsistent(reason).into());
        }
        Ok(Some(path))
    }

    /// Gives the cost, and lists the route's vertices if it `needs_route`.
    fn find(&mut self, from: &S, to: &S, needs_route: bool) -> Outcome<Option<S::Cost>> {
        let Network { bounds, index, ways, .. } = self.network;
        let from = index.get(bounds, from).ok_or_else(|| {
            invalid("`from` is not in the network; make it a start of `prepare()`")
        })?;
        let Some(to) = index.get(bounds, to) else { return Ok(None) };
        let prepared = match ways {
            Ways::Prepared(prepared) => prepared,
            Ways::Plain(arcs) => return search_plainly(arcs, from, to, &mut self.vertices),
        };
        let Some((length, meeting)) = prepared.meet(&mut self.scratch, from, to) else {
            return Ok(None);
        };
        if needs_route {
            prepared.unpack(&mut self.scratch, meeting, &mut self.vertices);
        }
        let overflow = || {
            let reason = format!("{length} exceeds {:?}", S::Cost::from_key(S::Cost::MAX_KEY));
            SearchError::CostOverflow { reason }
        };
        Ok(Some(S::Cost::cost_from_f64(length).ok_or_else(overflow)?))
    }
}

fn search_plainly<C: Cost>(
    arcs: &Arcs<C>,
    from: u32,
    to: u32,
    vertices: &mut Vec<u32>,
) -> Outcome<Option<C>> {
    let (problem, mut unlimited) = (Listed::new(arcs, |_| true), Budget::DEFAULT);
    unlimited.max_memory = u64::MAX;
    let budget = &mut unlimited;
    let mut search = Outward::<_, _, (), Link>::new(&problem);
    search.start(&problem, Starts::free(vec![Vertex::new(from as usize)], None), budget)?;
    let mut goal = StopIf(|vertex: &Vertex| vertex.index() == to as usize);
    let Some(goal) = search.next_goal(&problem, &mut goal, budget)? else { return Ok(None) };
    *vertices = route(search.trail(), goal.link).iter().map(|it| it.index() as u32).collect();
    Ok(Some(goal.cost))
}

impl<S: Moves> Debug for Router<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").field("network", self.network).finish_non_exhaustive()
    }
}
