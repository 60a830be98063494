//! Moves so dear that their sums would not be exact as lengths, such as closed roads.
//!
//! The hierarchy gives each of them the same length, the cap. A trip that is shorter than the cap
//! takes none of them and is right as it is. Any other trip is checked against the true costs.

use super::numbering::inverse;
use super::{Length, longest_path};
use crate::adapter::{Listed, Vertex};
use crate::cost::Cost;
use crate::drive::{Chosen, Starts};
use crate::engine::StopIf;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::store::{Arc, Arcs, Link};

#[derive(Clone)]
pub(super) struct Capped<C> {
    pub cap: Length,
    /// All moves at their true costs.
    arcs: Arcs<C>,
    /// The least cost that was capped, if the cap exceeds every path of the other moves. A trip
    /// then takes as few capped moves as it can.
    least: Option<C>,
}

impl<C: Cost> Capped<C> {
    /// `order` lists the vertices of `old` by their numbers in the hierarchy.
    pub fn new(
        cap: Length,
        old: &Arcs<C>,
        order: &[u32],
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let (ranks, mut arcs) = (inverse(order, order.len(), budget)?, Arcs::NONE);
        budget.reserve(&mut arcs.all, old.all.len())?;
        budget.reserve(&mut arcs.ends, order.len())?;
        for &vertex in order {
            let moves = old.from(vertex).iter();
            arcs.all.extend(moves.map(|arc| Arc { to: ranks[arc.to as usize], cost: arc.cost }));
            arcs.ends.push(arcs.all.len() as u32);
        }
        budget.free(ranks);
        let others = longest_path(old, |length| if length < cap { length } else { 0.0 });
        let capped = old.all.iter().map(|arc| arc.cost).filter(|cost| cost.cost_to_f64() >= cap);
        let least = capped.min_by_key(|cost| cost.to_key()).filter(|_| C::WHOLE && others < cap);
        Ok(Self { cap, arcs, least })
    }

    /// The true cost of a trip, given the hierarchy's route. It replaces a route that may be wrong.
    pub fn correct(&self, route: &mut Vec<u32>) -> Outcome<Option<C>> {
        if let Some(cost) = self.cost_if_cheapest(route) {
            return Ok(Some(cost));
        }
        let [from, to] = [route[0], route[route.len() - 1]].map(|it| Vertex::new(it as usize));
        let (problem, budget) = (&Listed::new(&self.arcs, |_| true), &mut Budget::unlimited());
        let mut search = Chosen::<_, _, (), Link>::new(problem);
        search.start(problem, Starts::free(vec![from], None), budget)?;
        let goal = search.next_goal(problem, &mut StopIf(|it: &Vertex| *it == to), budget)?;
        let Some(goal) = goal else { return Ok(None) };
        *route =
            crate::store::route(search.trail(), goal.link, |vertex| vertex.index() as u32, budget)?;
        Ok(Some(goal.cost))
    }

    /// A route with the fewest capped moves is a cheapest one if each of those costs the least.
    fn cost_if_cheapest(&self, route: &[u32]) -> Option<C> {
        let least = self.least?;
        route.windows(2).try_fold(C::ZERO_COST, |sum, pair| {
            let parallel = self.arcs.from(pair[0]).iter().filter(|arc| arc.to == pair[1]);
            let step = parallel.map(|arc| arc.cost).min_by_key(|cost| cost.to_key())?;
            sum.add_cost(step).filter(|_| step <= least)
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::Graph;

    #[test]
    fn a_closed_road_calls_for_no_plain_search() {
        const CLOSED: u64 = 10_u64.pow(18);
        let roads = Graph::undirected(4, [(0, 1, 7), (1, 2, CLOSED), (2, 3, 1)]).unwrap();
        let network = roads.search(0).prepare().unwrap();
        let capped = network.capped.as_ref().unwrap();
        let vertex = |index| network.index.get(&network.bounds, &roads.node(index)).unwrap();
        assert!(capped.cap > 8.0);
        assert_eq!(capped.cost_if_cheapest(&[0, 1, 2, 3].map(vertex)), Some(CLOSED + 8));
    }
}
