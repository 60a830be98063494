//! A*: always settle the queued state whose cost plus estimate is least.
//!
//! Each cheaper way to a state adds a node to one list, which is at once the table's entries, the
//! queue's items and the trail. A state is expanded again if its cost falls, so the heuristic need
//! only be admissible. Among ties the newest node goes first, which heads for the goal.

use super::{Engine, Reusable, Settled, Status, Visitor, checked, exceeds, total};
use crate::cost::{Cost, Key, overflow};
use crate::error::Outcome;
use crate::limits::{Budget, too_many_states};
use crate::problem::{Deadline, Problem};
use crate::queue::Queue;
use crate::space::{Bounds, SearchSpace};
use crate::store::{Hashed, Link, Parent, Slots, Stamps, StateHash, Trail};
use crate::strategy::{SCRATCH_KERNEL, flat_pays};

/// A float estimate that is this many times the cost so far may round that cost away.
const SWAMPING: f64 = 1e6;

pub(crate) struct AStar<S, C> {
    /// Node 0 stands for every state that has no node, and has the greatest cost.
    pub nodes: Vec<Node<S, C>>,
    /// The newest node of each state: by its number if the table is flat, and else by its hash.
    stamps: Stamps,
    slots: Slots,
    hasher: StateHash,
    queue: Queue<C, Link>,
    /// The node that was settled last, and its priority.
    pub last: (Link, C),
    /// Whether that node is a goal, which the next call expands.
    pub is_at_goal: bool,
    /// The results whose costs overflow, each with the two terms of that sum.
    overflows: Vec<(S, [C; 2])>,
    max_cost: Option<C>,
    discovered: u64,
}

/// One way to a state.
pub(crate) struct Node<S, C> {
    pub state: S,
    pub cost: C,
    pub estimate: C,
    pub parent: Link,
    pub is_settled: bool,
    /// Whether a later node has a cheaper way.
    is_stale: bool,
}

impl<S: SearchSpace, C: Cost> AStar<S, C> {
    #[inline(never)]
    fn a_star<Q: Problem<State = S, Cost = C>, const FLAT: bool>(
        &mut self,
        problem: Q,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        fuel: usize,
    ) -> Outcome<Status<S, C, Link>> {
        let (problem, max_cost) = match (self.max_cost, visitor.max_total()) {
            (Some(cost), Some(total)) if total < cost => (&problem, Some(total)),
            (cost, total) => (&problem, cost.or(total)),
        };
        let ceiling = max_cost.map_or(C::MAX_KEY, C::to_key);
        // Each expansion lowers it, so one comparison counts expansions and discoveries together.
        let mut pause = self.discovered + fuel as u64;
        let mut is_expanding = std::mem::take(&mut self.is_at_goal);
        loop {
            if is_expanding {
                let from = &self.nodes[self.last.0 as usize];
                // Without a margin, sums that differ by rounding alone would reopen settled states.
                // Under `max_cost`, though, the last bit of a cost can decide whether there is a path.
                let is_guided = from.estimate > C::ZERO_COST && max_cost.is_none();
                let (now, margin) = (from.cost, if is_guided { C::ROUNDING } else { 0 });
                problem.successors(
                    &from.state.clone(),
                    now,
                    None,
                    budget,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |next, step, budget| match now.add_up_to(step, ceiling) {
                        Some(cost) if C::HAS_KEYS || max_cost.is_none_or(|max| cost <= max) => {
                            self.relax::<Q, FLAT>(problem, (next, cost), margin, visitor, budget)
                        }
                        None if max_cost.is_none() => {
                            self.overflow(problem.view(), next, [now, step], budget)
                        }
                        _ => Ok(()),
                    },
                )?;
                pause -= 1;
                if self.discovered >= pause {
                    return Ok(Status::Paused);
                }
            }

            let Some((priority, link)) = self.queue.pop_any::<Q>(budget)? else {
                return self.exhausted(&problem.view());
            };
            let node = &mut self.nodes[link as usize];
            is_expanding = !node.is_stale;
            if is_expanding {
                (node.is_settled, self.last) = (true, (link, priority));
                if visitor.is_goal(&node.state, node.cost) {
                    self.is_at_goal = true;
                    return Ok(Status::Found(Settled {
                        state: node.state.clone(),
                        cost: node.cost,
                        link,
                    }));
                }
            }
        }
    }

    /// Gives a state a new node, if a move may enter it and `cost` beats its last by over `margin`.
    #[inline(always)]
    fn relax<Q: Problem<State = S, Cost = C>, const FLAT: bool>(
        &mut self,
        problem: &Q,
        (state, cost): (S, C),
        margin: Key,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let Some(number) = problem.number(&state) else { return Ok(()) };
        if !FLAT && !problem.is_valid(&state) {
            return Ok(());
        }
        let (place, known) = self.find::<FLAT>(&state, number);
        let (old, key) = (self.nodes[known as usize].cost, cost.to_key() + margin);
        // Node 0 makes one comparison enough, except at the greatest cost.
        let is_cheaper = if C::HAS_KEYS { key < old.to_key() } else { cost < old };
        let is_new = (!C::HAS_KEYS || key >= C::MAX_KEY) && known == 0;
        if (is_cheaper || is_new) && (!FLAT || problem.is_valid(&state)) {
            return self.open::<Q, FLAT>((state, cost), (place, known), visitor, budget);
        }
        Ok(())
    }

    /// Where a state belongs in the table, as a slot and a hash or number, and its node or 0.
    #[inline(always)]
    fn find<const FLAT: bool>(&self, state: &S, number: u64) -> ((usize, u64), Link) {
        if FLAT {
            return ((0, number), self.stamps.get(number));
        }
        let hash = self.hasher.hash(state);
        let (slot, link) = self.slots.find(hash, |link| self.nodes[link].state == *state);
        ((slot, hash), link)
    }

    /// Adds and queues a node in place of the one that was `known`.
    #[inline]
    fn open<Q: Problem, const FLAT: bool>(
        &mut self,
        (state, cost): (S, C),
        ((slot, place), known): ((usize, u64), Link),
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let (estimate, (parent, tied)) = (checked(visitor.estimate(&state))?, self.last);
        if visitor.max_total().is_some_and(|max| exceeds(cost, estimate, max)) {
            return Ok(());
        }
        let link = self.nodes.len() as Link;
        if link as usize == Stamps::MOST {
            return Err(too_many_states(link.into()));
        }
        let node = Node { state, cost, estimate, parent, is_settled: false, is_stale: false };
        let is_tied = !C::WHOLE && self.nodes.get(parent as usize).is_some_and(|it| node.ties(it));
        let is_saturated = node.is_saturated();
        budget.push(&mut self.nodes, node)?;
        self.nodes[known as usize].is_stale = true;
        self.discovered += u64::from(known == 0);
        if FLAT {
            self.stamps.set(place, link);
        } else {
            self.slots.set(slot, place, link, budget)?;
        }

        if is_saturated {
            // The newest first would be a depth-first search that keeps reopening states.
            return self.queue.push_tied([total(cost, estimate), cost], link, budget);
        }
        let priority = if is_tied { tied } else { total(cost, estimate) };
        self.queue.push_any::<Q>([priority, estimate], link, budget)
    }

    #[cold]
    fn overflow(
        &mut self,
        problem: impl Problem<State = S>,
        state: S,
        terms: [C; 2],
        budget: &mut Budget<'_>,
    ) -> Outcome {
        if problem.admits(&state) {
            budget.push(&mut self.overflows, (state, terms))
        } else {
            Ok(())
        }
    }

    /// An overflow matters only if nothing else reached its state.
    fn exhausted(&self, problem: &impl Problem<State = S>) -> Outcome<Status<S, C, Link>> {
        match self.overflows.iter().find(|(state, _)| self.locate(problem, state).1 == 0) {
            Some(&(_, [now, step])) => Err(overflow(now, step)),
            None => Ok(Status::Exhausted),
        }
    }

    #[inline(always)]
    fn is_flat(&self) -> bool {
        Bounds::<S>::NUMBERED && self.stamps.len() > 0
    }

    /// Like `find`, for a state within bounds in either form of table.
    #[inline]
    fn locate(&self, problem: &impl Problem<State = S>, state: &S) -> ((usize, u64), Link) {
        let number = problem.number(state).unwrap_or_default();
        if self.is_flat() { self.find::<true>(state, number) } else { self.find::<false>(state, 0) }
    }

    #[inline]
    fn flatten(&mut self, bounds: &Bounds<S>, states: u64, budget: &mut Budget<'_>) -> Outcome {
        let Some(count) = bounds.count() else { return Ok(()) };
        let hashed_bytes = Hashed::<S, C>::bytes(self.nodes.len() as u64);
        self.stamps = if const { SCRATCH_KERNEL } && Stamps::fit_scratch(count, budget) {
            Stamps::scratch(count as usize, budget)?
        } else if flat_pays(count.saturating_mul(4), states, hashed_bytes, budget) {
            Stamps::new(count as usize, budget)?
        } else {
            return Ok(());
        };
        budget.free(std::mem::take(&mut self.slots.0));
        budget.for_each((0..).zip(&self.nodes).skip(1), |(link, node), _| {
            self.stamps.set(bounds.number(&node.state).unwrap_or_default(), link);
            Ok(())
        })
    }
}

impl<S, C> Trail<S> for [Node<S, C>] {
    #[inline(always)]
    fn entry(&self, link: Link) -> Option<(&S, Link)> {
        self.get(link as usize).map(|node| (&node.state, node.parent))
    }
}

impl<S, C: Cost> Node<S, C> {
    /// Whether the total is too coarse to tell cheap states from dear ones.
    #[inline(always)]
    fn is_saturated(&self) -> bool {
        let is_coarse = self.cost.add_cost(self.estimate).is_none_or(|total| {
            (C::IS_CUSTOM_COST && total == self.estimate)
                || (!C::WHOLE && self.estimate.cost_to_f64() > self.cost.cost_to_f64() * SWAMPING)
        });
        is_coarse && self.cost > C::ZERO_COST
    }

    /// Whether the step from `before` nears the goal by just what it costs, give or take rounding.
    #[inline(always)]
    fn ties(&self, before: &Self) -> bool {
        let [own, earlier] = [self, before].map(|it| total(it.cost, it.estimate).to_key());
        (self.estimate < before.estimate) & (own.abs_diff(earlier) <= C::ROUNDING)
    }
}

impl<S: SearchSpace, C: Cost> Engine for AStar<S, C> {
    type State = S;
    type Cost = C;
    type Parent = Link;

    #[inline(always)]
    fn new<Q: Problem>() -> Self {
        Self {
            nodes: Vec::new(),
            stamps: Stamps::default(),
            slots: Slots::default(),
            hasher: StateHash::new(),
            queue: Queue::new(),
            last: (Link::ROOT, C::ZERO_COST),
            is_at_goal: false,
            overflows: Vec::new(),
            max_cost: None,
            discovered: 0,
        }
    }

    #[inline]
    fn limit(&mut self, max_cost: Option<C>) {
        self.max_cost = max_cost;
    }

    #[inline]
    fn review<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        states: u64,
        budget: &mut Budget<'_>,
    ) -> Outcome<bool> {
        if const { Bounds::<S>::NUMBERED } && !self.is_flat() {
            self.flatten(problem.bounds(), states, budget)?;
        }
        let words = ["A*; a priority queue; hashed", "A*; a priority queue; flat"];
        let is_flat = self.is_flat();
        budget.note(words[usize::from(is_flat)])?;
        Ok(is_flat)
    }

    #[inline]
    fn seed<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        (start, cost): (S, C),
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        if self.nodes.is_empty() {
            let (state, cost, parent) = (start.clone(), C::from_key(C::MAX_KEY), Link::ROOT);
            let none =
                Node { state, cost, estimate: cost, parent, is_settled: false, is_stale: true };
            budget.reserve(&mut self.nodes, budget.first_capacity::<Node<S, C>>(4096))?;
            self.nodes.push(none);
        }
        let found = self.locate(problem, &start);
        if found.1 != 0 && self.nodes[found.1 as usize].cost <= cost {
            Ok(())
        } else if const { Bounds::<S>::NUMBERED } && self.is_flat() {
            self.open::<Q, true>((start, cost), found, visitor, budget)
        } else {
            self.open::<Q, false>((start, cost), found, visitor, budget)
        }
    }

    #[inline]
    fn advance<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        fuel: usize,
    ) -> Outcome<Status<S, C, Link>> {
        if const { Bounds::<S>::NUMBERED } && self.is_flat() {
            self.a_star::<_, true>(problem.view(), visitor, budget, fuel)
        } else {
            self.a_star::<_, false>(problem.view(), visitor, budget, fuel)
        }
    }

    #[inline]
    fn progress(&self) -> (u64, C) {
        (self.discovered, self.last.1)
    }
}

impl<S: SearchSpace, C: Cost> Reusable<S> for AStar<S, C> {
    fn reuse(&mut self, bounds: &Bounds<S>, budget: &mut Budget<'_>) {
        if bounds.count().is_none_or(|count| count > self.stamps.len() as u64) {
            std::mem::take(&mut self.stamps).free(budget);
        }
    }

    fn clear(&mut self, _: &Bounds<S>, _: bool) {
        self.stamps.clear();
        self.slots.clear(self.nodes.iter().map(|node| self.hasher.hash(&node.state)));
        self.nodes.clear();
        self.queue.clear();
        self.overflows.clear();
        (self.last, self.is_at_goal, self.discovered) = ((Link::ROOT, C::ZERO_COST), false, 0);
    }
}
