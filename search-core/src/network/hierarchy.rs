//! What contracting leaves: for each vertex, its arcs to and from the more important ones.

use std::hint::{black_box, select_unpredictable};

use super::remaining::Remaining;
use super::{FORWARD, Length, NONE};
use crate::error::Outcome;
use crate::limits::{Budget, too_many_states};
use crate::problem::Deadline;
use crate::store::{Arc, Arcs, Hashed};

/// Vertices are numbered in the order of their contraction. Those that were left, the core, come
/// last and keep all their arcs among each other.
#[derive(Clone)]
pub(super) struct Hierarchy {
    /// A list for each vertex and direction, side by side so that they share a cache line.
    arcs: Arcs<Detail>,
    /// 1 where every arc has its reverse, and otherwise 2.
    pub directions: usize,
    /// The distinct lengths, unless each fits in an arc as a whole number. A map has few.
    lengths: Vec<Length>,
    /// The first vertex of the core.
    pub core: u32,
}

#[derive(Clone, Copy)]
struct Detail {
    /// The length, or its place among the distinct ones.
    length: u32,
    via: u32,
}

impl Hierarchy {
    /// `order` lists the graph's vertices by their new numbers, and `ranks` is its inverse.
    pub fn new(
        graph: &Remaining,
        [order, ranks]: [&[u32]; 2],
        core: u32,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let directions = graph.directions();
        let lists =
            || order.iter().flat_map(|&it| (0..directions).map(move |way| graph.edges(way, it)));
        let is_small = |length: Length| length.fract() == 0.0 && length <= u32::MAX.into();
        let are_small = lists().flatten().all(|edge| is_small(edge.length));

        let (mut arcs, mut places) = (Arcs::NONE, Hashed::new());
        budget.reserve(&mut arcs.ends, directions * order.len())?;
        let count = lists().map(<[_]>::len).sum();
        u32::try_from(count).map_err(|_| too_many_states(order.len() as u64))?;
        budget.reserve(&mut arcs.all, count)?;
        budget.for_each(lists(), |edges, budget| {
            for edge in edges {
                let (mut length, bits) = (edge.length as u32, edge.length.to_bits());
                if !are_small {
                    length = places.get(&bits).unwrap_or(places.len() as u32);
                    places.insert(&bits, length, budget)?;
                }
                let via = ranks.get(edge.via as usize).copied().unwrap_or(NONE);
                arcs.all.push(Arc { to: ranks[edge.to as usize], cost: Detail { length, via } });
            }
            arcs.ends.push(arcs.all.len() as u32);
            Ok(())
        })?;
        let lengths = budget.collected(places.iter().map(|(&bits, _)| Length::from_bits(bits)))?;
        Ok(Self { arcs, directions, lengths, core })
    }

    pub fn vertices(&self) -> usize {
        self.arcs.vertices() / self.directions
    }

    #[inline(always)]
    fn listed(&self, direction: usize, vertex: u32) -> &[Arc<Detail>] {
        self.arcs.from(vertex * self.directions as u32 + direction.min(self.directions - 1) as u32)
    }

    /// The other end and the length of each arc that a vertex keeps, shortest first.
    #[inline(always)]
    pub fn arcs(&self, direction: usize, vertex: u32) -> impl Iterator<Item = (u32, Length)> + '_ {
        self.listed(direction, vertex).iter().map(|&Arc { to, cost: Detail { length, .. } }| {
            (to, self.lengths.get(length as usize).copied().unwrap_or(length.into()))
        })
    }

    /// The vertex that the arc from one vertex to another passes by, or `NONE` if it is a move.
    #[inline(always)]
    fn via(&self, from: u32, to: u32) -> u32 {
        let (arcs, upper) = (self.listed(usize::from(to < from), from.min(to)), from.max(to));
        debug_assert_eq!(arcs.iter().filter(|arc| arc.to == upper).count(), 1);
        arcs.iter().fold(NONE, |via, arc| select_unpredictable(arc.to == upper, arc.cost.via, via))
    }

    /// Replaces each shortcut in a route by its moves.
    ///
    /// It halves all shortcuts once before it halves any again, so that their cache misses overlap.
    pub fn unpack(&self, route: &mut Vec<u32>, stops: &mut Vec<Stop>) {
        let stop = |(place, &vertex): (usize, _)| {
            let via = route.get(place + 1).map_or(NONE, |&to| self.via(vertex, to));
            Stop { vertex, via, next: place as u32 + 1 }
        };
        stops.clear();
        stops.extend(route.iter().enumerate().map(stop));
        // The route's vector lists the stops that a shortcut leaves, in the order of their turns.
        route.clear();
        route.extend((0..stops.len() as u32).filter(|&it| stops[it as usize].via != NONE));
        let mut round = 0..route.len();
        while !round.is_empty() {
            let arcs = |&place: &u32| self.listed(FORWARD, stops[place as usize].via).first();
            black_box(
                route[round.clone()].iter().filter_map(arcs).fold(0, |any, arc| any | arc.to),
            );
            for turn in round.clone() {
                let (first, second) = (route[turn], stops.len() as u32);
                let Stop { vertex, via, next } = stops[first as usize];
                let vias = [self.via(vertex, via), self.via(via, stops[next as usize].vertex)];
                stops[first as usize] = Stop { vertex, via: vias[0], next: second };
                stops.push(Stop { vertex: via, via: vias[1], next });
                // Writing and then dropping is quicker than a branch that is hard to predict.
                for (place, via) in [first, second].into_iter().zip(vias) {
                    route.push(place);
                    route.truncate(route.len() - usize::from(via == NONE));
                }
            }
            round = round.end..route.len();
        }
        let linked = std::iter::successors(stops.first(), |stop| stops.get(stop.next as usize));
        route.clear();
        route.extend(linked.take(stops.len()).map(|stop| stop.vertex));
    }
}

/// A vertex of a route that is being unpacked, in a linked list.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    vertex: u32,
    /// What the arc to the next stop passes by.
    via: u32,
    next: u32,
}
