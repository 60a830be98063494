//! The cheapest walks under floats, by recursive enumeration (Jiménez and Marzal, 1999).
//!
//! Eppstein's algorithm adds a walk's costs in another order than the walk does, so rounding would
//! put its list out of order. This one only ever extends a walk by an arc. Each vertex lists the
//! walks to it, and its next one extends some walk to a neighbour that it has not extended yet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::walks::SidetrackWalks;
use super::{NONE, Ranked, Ranking, Toward};
use crate::cost::{Cost, Key};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;
use crate::queue;
use crate::store::{Arc, Arcs};

/// The successor of a walk that has not been looked for.
const UNKNOWN: u32 = NONE - 1;

/// The algorithm that suits the cost type. Eppstein's keeps less for each walk.
pub(crate) enum Walks<C> {
    Whole(SidetrackWalks<C>),
    Float(FloatWalks<C>),
}

impl<C: Cost> Ranking<C> for Walks<C> {
    fn new(toward: &Toward<C>, start_costs: &[C], budget: &mut Budget<'_>) -> Outcome<Self> {
        if const { C::WHOLE } {
            SidetrackWalks::new(toward, start_costs, budget).map(Self::Whole)
        } else {
            FloatWalks::new(toward, start_costs, budget).map(Self::Float)
        }
    }

    fn next(&mut self, toward: &Toward<C>, budget: &mut Budget<'_>) -> Outcome<Option<Ranked>> {
        match self {
            Self::Whole(walks) => walks.next(toward, budget),
            Self::Float(walks) => walks.next(toward, budget),
        }
    }
}

pub(crate) struct FloatWalks<C> {
    /// The arcs, and a free one from each goal to a last vertex, the sink.
    arcs: Arcs<C>,
    /// For each vertex, the tail and the index of each arc that enters it.
    entering: Arcs<u32>,
    start_costs: Vec<C>,
    walks: Vec<Walk<C>>,
    /// The cheapest walk to each vertex.
    firsts: Vec<u32>,
    /// For each vertex, the next walk by each arc that enters it.
    candidates: Vec<BinaryHeap<Candidate>>,
    /// The walk to the sink that was listed last.
    listed: Option<u32>,
}

/// The key of a cost, and a walk's `before` and `arc`. Extending the oldest walk first keeps a
/// cycle of free moves from starving the others.
type Candidate = Reverse<(Key, u32, u32)>;

#[derive(Clone, Copy)]
struct Walk<C> {
    cost: C,
    end: u32,
    /// The walk that it extends and its last arc, or `NONE` for a start.
    before: u32,
    arc: u32,
    /// The next walk to the same vertex.
    next: u32,
}

impl<C: Cost> Ranking<C> for FloatWalks<C> {
    fn new(toward: &Toward<C>, start_costs: &[C], budget: &mut Budget<'_>) -> Outcome<Self> {
        let (sink, mut arcs) = (toward.arcs.vertices() as u32, Arcs::NONE);
        budget.for_each(0..sink, |vertex, budget| {
            let exit =
                toward.is_goal[vertex as usize].then_some(Arc { to: sink, cost: C::ZERO_COST });
            for arc in toward.arcs.from(vertex).iter().copied().chain(exit) {
                budget.push(&mut arcs.all, arc)?;
            }
            budget.push(&mut arcs.ends, arcs.all.len() as u32)
        })?;
        budget.push(&mut arcs.ends, arcs.all.len() as u32)?;
        let all = budget.collected(
            (0..arcs.all.len()).map(|it| Arc { to: arcs.all[it].to, cost: it as u32 }),
        )?;
        let indexed = Arcs { ends: budget.copy(&arcs.ends)?, all };
        let mut walks = Self {
            entering: indexed.reversed(budget)?,
            start_costs: budget.copy(start_costs)?,
            walks: Vec::new(),
            firsts: budget.zeroed(NONE, arcs.vertices())?,
            candidates: budget.zeroed(BinaryHeap::new(), arcs.vertices())?,
            arcs,
            listed: None,
        };
        indexed.free(budget);
        walks.find_firsts(budget)?;
        Ok(walks)
    }

    fn next(&mut self, toward: &Toward<C>, budget: &mut Budget<'_>) -> Outcome<Option<Ranked>> {
        let walk = match self.listed {
            Some(last) => self.successor(last, budget)?,
            None => self.firsts[toward.arcs.vertices()],
        };
        if walk == NONE {
            let is_lost = |walk: &Walk<C>| {
                let leads_on =
                    |arc: &&Arc<C>| toward.leads_to_goal.get(arc.to as usize) == Some(&true);
                self.arcs
                    .from(walk.end)
                    .iter()
                    .filter(leads_on)
                    .any(|it| walk.cost.add_cost(it.cost).is_none())
            };
            return toward.end(self.walks.iter().any(is_lost));
        }
        self.listed = Some(walk);
        let (mut arcs, mut walk) =
            (Vec::new(), self.walks[self.walks[walk as usize].before as usize]);
        while let Some(&before) = self.walks.get(walk.before as usize) {
            let place = walk.arc as usize - self.arcs.span(before.end).start;
            budget.push(&mut arcs, (toward.arcs.span(before.end).start + place) as u32)?;
            walk = before;
        }
        arcs.reverse();
        Ok(Some(Ranked { start: walk.end, arcs }))
    }
}

impl<C: Cost> FloatWalks<C> {
    /// Dijkstra's algorithm.
    fn find_firsts(&mut self, budget: &mut Budget<'_>) -> Outcome {
        let mut queue = queue::BinaryHeap::new();
        for (start, &cost) in (0..).zip(&self.start_costs) {
            queue.push(cost, (start, NONE, NONE), budget)?;
        }
        while let Some((cost, (end, before, arc))) = queue.pop() {
            if self.firsts[end as usize] != NONE {
                continue;
            }
            let walk = self.walks.len() as u32;
            self.firsts[end as usize] = walk;
            budget.push(&mut self.walks, Walk { cost, end, before, arc, next: UNKNOWN })?;
            for arc in self.arcs.span(end) {
                let Arc { to, cost: step } = self.arcs.all[arc];
                if let Some(cost) = cost.add_cost(step).filter(|_| self.firsts[to as usize] == NONE)
                {
                    queue.push(cost, (to, walk, arc as u32), budget)?;
                }
            }
            budget.tick()?;
        }
        Ok(())
    }

    /// The next walk to the same vertex. It may need that of each of the walk's beginnings.
    fn successor(&mut self, walk: u32, budget: &mut Budget<'_>) -> Outcome<u32> {
        let is_open = |it: &u32| self.walks.get(*it as usize).is_some_and(|it| it.next == UNKNOWN);
        let before = |&it: &u32| Some(self.walks[it as usize].before).filter(is_open);
        let open = budget.collected(std::iter::successors(Some(walk), before))?;
        for &last in open.iter().rev() {
            let Walk { end, before, arc, .. } = self.walks[last as usize];
            if self.firsts[end as usize] == last {
                self.candidates[end as usize] = self.first_candidates(end, arc, budget)?;
            }
            let following =
                self.walks.get(before as usize).and_then(|it| self.extend(it.next, arc));
            self.candidates[end as usize].extend(following);
            self.walks[last as usize].next = NONE;
            if let Some(Reverse((key, before, arc))) = self.candidates[end as usize].pop() {
                self.walks[last as usize].next = self.walks.len() as u32;
                let (cost, before) = (C::from_key(key), if arc == NONE { NONE } else { before });
                budget.push(&mut self.walks, Walk { cost, end, before, arc, next: UNKNOWN })?;
            }
            budget.tick()?;
        }
        budget.free(open);
        Ok(self.walks[walk as usize].next)
    }

    /// The cheapest walk to a vertex by each arc but `taken`, with room for one by that too.
    fn first_candidates(
        &self,
        end: u32,
        taken: u32,
        budget: &mut Budget<'_>,
    ) -> Outcome<BinaryHeap<Candidate>> {
        let (entering, mut candidates) = (self.entering.from(end), Vec::new());
        budget.reserve(&mut candidates, entering.len() + 1)?;
        let others = entering.iter().filter(|arc| arc.cost != taken);
        candidates
            .extend(others.filter_map(|arc| self.extend(self.firsts[arc.to as usize], arc.cost)));
        let as_start = self.start_costs.get(end as usize).filter(|_| taken != NONE);
        // `NONE` would sort after every walk of the same cost, of which there may be no end.
        candidates.extend(as_start.map(|cost| Reverse((cost.to_key(), 0, NONE))));
        Ok(candidates.into())
    }

    /// `None` if there is no such walk, or the sum overflows.
    fn extend(&self, walk: u32, arc: u32) -> Option<Candidate> {
        let cost =
            self.walks.get(walk as usize)?.cost.add_cost(self.arcs.all[arc as usize].cost)?;
        Some(Reverse((cost.to_key(), walk, arc)))
    }
}
