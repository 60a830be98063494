//! A graph that has been prepared, and the search for one trip in it.

use super::components::Components;
use super::contraction::contract;
use super::hierarchy::{Hierarchy, Stop};
use super::labels::Labels;
use super::landmarks::Landmarks;
use super::numbering::{inverse, renumber};
use super::pending::Pending;
use super::remaining::Remaining;
use super::{BACKWARD, FORWARD, Length, NONE};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::store::Arcs;

/// Sums of floats that differ by this share count as equal when a shortcut is considered.
const TIE: Length = 16.0 * Length::EPSILON;
/// All such ties and all rounding together move a length by less than this share of the longest.
const ERROR: Length = 1e-10;

#[derive(Clone)]
pub(super) struct Prepared {
    hierarchy: Hierarchy,
    landmarks: Landmarks,
    components: Components,
    /// A bound on the error of any length, which is 0 for whole numbers.
    error: Length,
    has_free_moves: bool,
}

/// What the search for one trip writes.
#[derive(Clone)]
pub(super) struct Scratch {
    /// From the start, and toward the goal.
    sides: [Labels; 2],
    pending: Pending,
    stops: Vec<Stop>,
}

impl Scratch {
    pub fn new(vertices: usize) -> Self {
        let sides = [(); 2].map(|()| Labels::new(vertices));
        Self { sides, pending: Pending::new(vertices), stops: Vec::new() }
    }
}

/// The length of a path, and the vertex at which its two halves meet.
pub(super) type Meeting = (Length, u32);

impl Prepared {
    /// Also gives the old number of each vertex. No path is longer than `longest`.
    pub fn new(
        arcs: Arcs<Length>,
        longest: Length,
        is_whole: bool,
        work_per_item: u64,
        budget: &mut Budget<'_>,
    ) -> Outcome<(Self, Vec<u32>)> {
        let has_free_moves = arcs.all.iter().any(|arc| arc.cost == 0.0);
        let reversed = arcs.reversed(budget)?;
        let mut components = Components::new([&arcs, &reversed], budget)?;
        let mut graph = Remaining::new([&arcs, &reversed], budget)?;
        arcs.free(budget);
        reversed.free(budget);

        budget.note("contracting; a binary heap; lists of arcs")?;
        let (slack, error) = if is_whole { (1.0, 0.0) } else { (1.0 + TIE, ERROR * longest) };
        let contracted = contract(&mut graph, slack, work_per_item, budget)?;
        let (order, core) = (renumber(&graph, &contracted, budget)?, contracted.len() as u32);
        let ranks = inverse(&order, order.len(), budget)?;
        let hierarchy = Hierarchy::new(&graph, [&order, &ranks], core, budget)?;
        components.renumber(&order, budget)?;

        budget.spend(0, 1.0)?;
        budget.note("placing landmarks; a binary heap; lists of arcs")?;
        let landmarks = Landmarks::new(&hierarchy, &components, budget)?;
        Ok((Self { hierarchy, landmarks, components, error, has_free_moves }, order))
    }

    /// Finds a shortest path. It climbs the hierarchy, may cross the core, and descends.
    pub fn meet(&self, scratch: &mut Scratch, from: u32, to: u32) -> Option<Meeting> {
        if !self.components.may_join(from, to) {
            return None;
        }
        let Scratch { sides, pending, .. } = scratch;
        for (side, end) in sides.iter_mut().zip([from, to]) {
            side.clear();
            side.lower(end, 0.0, NONE);
            pending.insert(end);
        }
        // Arcs lead only upward, so in order of number each label is final when it comes up.
        let (mut best, mut floor) = ((Length::INFINITY, NONE), 0);
        while let Some(vertex) = pending.pop(floor) {
            floor = vertex;
            let total = sides[FORWARD].length(vertex) + sides[BACKWARD].length(vertex);
            best = if total < best.0 { (total, vertex) } else { best };
            for (direction, side) in sides.iter_mut().enumerate() {
                if side.length(vertex) < best.0 && vertex < self.hierarchy.core {
                    self.climb(side, pending, direction, vertex);
                }
            }
        }
        if floor >= self.hierarchy.core {
            self.cross_core(sides, &mut best);
        }
        (best.1 != NONE).then_some(best)
    }

    /// Relaxes the arcs from a vertex, unless a way down to it shows that its label is too long.
    #[inline(always)]
    fn climb(&self, side: &mut Labels, pending: &mut Pending, direction: usize, from: u32) {
        let now = side.length(from);

        let mut down = self.hierarchy.arcs(1 - direction, from);
        if down.any(|(above, length)| side.length(above) + length < now - self.error) {
            return;
        }
        for (to, length) in self.hierarchy.arcs(direction, from) {
            if side.offer(to, now + length, from) {
                pending.insert(to);
            }
        }
    }

    /// A* from where the forward side has entered the core to where the backward side has.
    fn cross_core(&self, [forward, backward]: &mut [Labels; 2], best: &mut Meeting) {
        let in_core = |&vertex: &u32| vertex >= self.hierarchy.core;
        let exits = backward.labelled().iter().copied().filter(in_core);
        let mut exits = exits.map(|exit| (exit, backward.length(exit))).peekable();
        if exits.peek().is_none() {
            return;
        }
        let bound = self.landmarks.toward(exits);
        let total = |vertex, length: Length| length + (bound(vertex) - self.error).max(0.0);
        let enqueue = |forward: &mut Labels, vertex, best: Length| {
            let total = total(vertex, forward.length(vertex));
            if total < best {
                forward.push(total, vertex);
            }
        };
        for place in 0..forward.labelled().len() {
            if let Some(entry) = Some(forward.labelled()[place]).filter(in_core) {
                enqueue(forward, entry, best.0);
            }
        }
        while let Some((priority, from)) = forward.pop(best.0).filter(|it| it.0 < best.0) {
            let now = forward.length(from);
            if priority > total(from, now) {
                continue;
            }
            if now + backward.length(from) < best.0 {
                *best = (now + backward.length(from), from);
            }
            for (to, length) in self.hierarchy.arcs(FORWARD, from) {
                if forward.lower(to, now + length, from) {
                    enqueue(forward, to, best.0);
                }
            }
        }
    }

    /// Lists the vertices of the path that `meet` has just found, and leaves the labels spoilt.
    pub fn unpack(&self, scratch: &mut Scratch, meeting: u32, route: &mut Vec<u32>) {
        let Scratch { sides, stops, .. } = scratch;
        route.clear();
        route.extend(sides[FORWARD].lineage(meeting));
        route.reverse();
        route.extend(sides[BACKWARD].lineage(meeting).skip(1));
        self.hierarchy.unpack(route, stops);
        if self.has_free_moves {
            drop_cycles(route, &mut sides[FORWARD]);
        }
    }
}

/// Two shortcuts may share free moves. This goes on from the last visit to each vertex.
fn drop_cycles(route: &mut Vec<u32>, last_visits: &mut Labels) {
    last_visits.clear();
    for (place, &vertex) in route.iter().enumerate() {
        last_visits.lower(vertex, -(place as Length), NONE);
    }
    let (mut place, mut kept) = (0, 0);
    while let Some(&vertex) = route.get(place) {
        route[kept] = vertex;
        (place, kept) = (-last_visits.length(vertex) as usize + 1, kept + 1);
    }
    route.truncate(kept);
}
