//! The cheapest walks, by Eppstein's algorithm (1998).
//!
//! A walk follows the tree of cheapest ways to the goals, except where it takes a *sidetrack*: any
//! other arc, which loses a known amount. Each vertex has a heap of the sidetracks along its way to
//! the goal. So a walk has three successors at most: it swaps its last sidetrack for one of that
//! one's two children in the heap, or it adds the best sidetrack after it.
//!
//! A walk's cost is its start's least cost plus its losses. Under floats these sums stay in order,
//! since no loss is negative, but they round otherwise than the sum of the walk's steps.

use super::{NONE, Ranked, Ranking, Toward};
use crate::cost::Cost;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;
use crate::queue::BinaryHeap;

/// The heap of a vertex that no walk has needed yet.
const UNBUILT: u32 = NONE - 1;

pub(crate) struct SidetrackWalks<C> {
    /// The root of each vertex's heap.
    heaps: Vec<u32>,
    /// The nodes of all heaps. A vertex shares most of its heap with the next one on its way.
    sidetracks: Vec<Sidetrack<C>>,
    /// Each walk so far, as the walk that it extends and its last sidetrack. A walk without
    /// sidetracks is `NONE` and the vertex of its start.
    found: Vec<(u32, u32)>,
    /// By cost, and then oldest first, so that a cycle of free moves starves no other walk.
    candidates: BinaryHeap<(C, u64), Candidate<C>>,
    offered: u64,
    has_overflowed: bool,
}

/// A node of a leftist heap.
#[derive(Clone, Copy)]
struct Sidetrack<C> {
    loss: C,
    from: u32,
    arc: u32,
    children: [u32; 2],
    /// The length of the path along second children, which is the shortest to a leaf.
    rank: u32,
}

#[derive(Clone, Copy)]
struct Candidate<C> {
    /// Its entry in `found`.
    walk: (u32, u32),
    /// The cost of the walk that it extends.
    base: C,
}

impl<C: Cost> Ranking<C> for SidetrackWalks<C> {
    fn new(toward: &Toward<C>, start_costs: &[C], budget: &mut Budget<'_>) -> Outcome<Self> {
        let mut walks = Self {
            heaps: budget.zeroed(UNBUILT, toward.arcs.vertices())?,
            sidetracks: Vec::new(),
            found: Vec::new(),
            candidates: BinaryHeap::new(),
            offered: 0,
            has_overflowed: false,
        };
        for (start, &base) in (0..).zip(start_costs) {
            if let Some(rest) = walks.cost_to_go(toward, start) {
                walks.offer(Candidate { walk: (NONE, start), base }, rest, budget)?;
            }
        }
        Ok(walks)
    }

    fn next(&mut self, toward: &Toward<C>, budget: &mut Budget<'_>) -> Outcome<Option<Ranked>> {
        let Some((_, walk)) = self.advance(toward, budget)? else { return Ok(None) };
        budget.push(&mut self.found, walk)?;
        self.spell_out(toward, walk, budget).map(Some)
    }
}

impl<C: Cost> SidetrackWalks<C> {
    /// The cost of the next walk, which is not recorded. So no later walk can be spelt out.
    pub fn next_cost(&mut self, toward: &Toward<C>, budget: &mut Budget<'_>) -> Outcome<Option<C>> {
        Ok(self.advance(toward, budget)?.map(|(cost, _)| cost))
    }

    /// Takes the cheapest candidate and queues its successors. Gives its cost and its entry for
    /// `found`.
    fn advance(
        &mut self,
        toward: &Toward<C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<(C, (u32, u32))>> {
        let Some(((cost, _), Candidate { walk, base })) = self.candidates.pop() else {
            return toward.end(self.has_overflowed);
        };
        let (extended, mut resumes_at) = walk;
        if extended != NONE {
            let Sidetrack { arc, children, .. } = self.sidetracks[walk.1 as usize];
            for child in children {
                self.offer_sidetrack(extended, child, base, budget)?;
            }
            resumes_at = toward.arcs.all[arc as usize].to;
        }
        let (own, best) = (self.found.len() as u32, self.heap(toward, resumes_at, budget)?);
        self.offer_sidetrack(own, best, cost, budget)?;
        Ok(Some((cost, walk)))
    }

    /// The least cost from a vertex to a goal. It notes one that overflows.
    fn cost_to_go(&mut self, toward: &Toward<C>, vertex: u32) -> Option<C> {
        let cost = toward.to_go[vertex as usize].map(|(cost, _)| cost);
        self.has_overflowed |= cost.is_none() && toward.leads_to_goal[vertex as usize];
        cost
    }

    /// Queues a walk that costs `more` than its base.
    fn offer(&mut self, candidate: Candidate<C>, more: C, budget: &mut Budget<'_>) -> Outcome {
        let cost = candidate.base.add_cost(more);
        (self.offered, self.has_overflowed) =
            (self.offered + 1, self.has_overflowed || cost.is_none());
        cost.map_or(Ok(()), |cost| self.candidates.push((cost, self.offered), candidate, budget))
    }

    /// Queues the walk that adds a sidetrack, if that is one, to a walk of cost `base`.
    fn offer_sidetrack(
        &mut self,
        walk: u32,
        node: u32,
        base: C,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let Some(sidetrack) = self.sidetracks.get(node as usize) else { return Ok(()) };
        self.offer(Candidate { walk: (walk, node), base }, sidetrack.loss, budget)
    }

    /// The root of a vertex's heap, which is built if need be, with those on the way to the goal.
    fn heap(&mut self, toward: &Toward<C>, vertex: u32, budget: &mut Budget<'_>) -> Outcome<u32> {
        let (mut unbuilt, mut root) = (Vec::new(), NONE);
        for (vertex, _) in toward.way_from(vertex) {
            if self.heaps[vertex as usize] != UNBUILT {
                root = self.heaps[vertex as usize];
                break;
            }
            budget.push(&mut unbuilt, vertex)?;
        }
        for &vertex in unbuilt.iter().rev() {
            let own = self.own_sidetracks(toward, vertex, budget)?;
            root = self.meld(root, own, budget)?;
            self.heaps[vertex as usize] = root;
            budget.tick()?;
        }
        budget.free(unbuilt);
        Ok(root)
    }

    /// A heap of the sidetracks that leave one vertex. A sorted chain is such a heap.
    fn own_sidetracks(
        &mut self,
        toward: &Toward<C>,
        from: u32,
        budget: &mut Budget<'_>,
    ) -> Outcome<u32> {
        let Some((best, in_tree)) = toward.to_go[from as usize] else { return Ok(NONE) };
        let first = self.sidetracks.len();
        for arc in toward.arcs.span(from).filter(|&arc| arc as u32 != in_tree) {
            let step = toward.arcs.all[arc];
            let Some(rest) = self.cost_to_go(toward, step.to) else { continue };
            let Some(total) = step.cost.add_cost(rest) else {
                self.has_overflowed = true;
                continue;
            };
            let (loss, arc) = (total.excess_cost(best), arc as u32);
            let sidetrack = Sidetrack { loss, from, arc, children: [NONE; 2], rank: 1 };
            budget.push(&mut self.sidetracks, sidetrack)?;
        }
        let own = &mut self.sidetracks[first..];
        own.sort_unstable_by_key(|sidetrack| (sidetrack.loss.to_key(), sidetrack.arc));
        for at in 1..own.len() {
            own[at - 1].children[0] = (first + at) as u32;
        }
        Ok(if own.is_empty() { NONE } else { first as u32 })
    }

    /// Joins two heaps and changes neither. It recurses only as deep as their ranks.
    fn meld(&mut self, a: u32, b: u32, budget: &mut Budget<'_>) -> Outcome<u32> {
        let [Some(&first), Some(&second)] = [a, b].map(|it| self.sidetracks.get(it as usize))
        else {
            return Ok(a.min(b));
        };
        let (mut root, other) = if second.loss < first.loss { (second, a) } else { (first, b) };
        root.children[1] = self.meld(root.children[1], other, budget)?;
        let ranks =
            root.children.map(|it| self.sidetracks.get(it as usize).map_or(0, |it| it.rank));
        if ranks[0] < ranks[1] {
            root.children.reverse();
        }
        root.rank = 1 + ranks[0].min(ranks[1]);
        budget.push(&mut self.sidetracks, root)?;
        Ok(self.sidetracks.len() as u32 - 1)
    }

    fn spell_out(
        &self,
        toward: &Toward<C>,
        mut walk: (u32, u32),
        budget: &mut Budget<'_>,
    ) -> Outcome<Ranked> {
        let mut sidetracks = Vec::new();
        while let Some(&extended) = self.found.get(walk.0 as usize) {
            budget.push(&mut sidetracks, self.sidetracks[walk.1 as usize])?;
            walk = extended;
        }
        let (start, mut at, mut arcs) = (walk.1, walk.1, Vec::new());
        for sidetrack in sidetracks.iter().rev() {
            let before = toward.way_from(at).take_while(|&(vertex, _)| vertex != sidetrack.from);
            before
                .map(|(_, arc)| arc)
                .chain([sidetrack.arc])
                .try_for_each(|arc| budget.push(&mut arcs, arc))?;
            at = toward.arcs.all[sidetrack.arc as usize].to;
        }
        let mut rest = toward.way_from(at).map(|(_, arc)| arc).filter(|&arc| arc != NONE);
        rest.try_for_each(|arc| budget.push(&mut arcs, arc))?;
        budget.free(sidetracks);
        Ok(Ranked { start, arcs })
    }
}

impl<C: Cost> Toward<C> {
    /// Each vertex on the cheapest way to a goal, with the arc that leaves it. The goal has `NONE`.
    fn way_from(&self, vertex: u32) -> impl Iterator<Item = (u32, u32)> + '_ {
        let with_arc = |vertex: u32| self.to_go[vertex as usize].map(|(_, arc)| (vertex, arc));
        std::iter::successors(with_arc(vertex), move |&(_, arc)| {
            with_arc(self.arcs.all.get(arc as usize)?.to)
        })
    }
}
