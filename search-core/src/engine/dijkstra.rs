//! Dijkstra's algorithm: always settle the queued state of least cost.
//!
//! A state whose label falls is queued again, and its older entry is skipped when it comes up.

use super::{Engine, Reusable, Settled, Status, Visitor};
use crate::cost::{Cost, Key, overflow};
use crate::error::{Outcome, rare};
use crate::kernel::look_ahead;
use crate::limits::Budget;
use crate::problem::Problem;
use crate::queue::Queue;
use crate::space::{Bounds, SearchSpace};
use crate::store::{Link, Parent, Relaxed, Store, Table};
use crate::strategy::{self, BYTES_PER_CLEARED_STATE, LOOK_AHEAD_KERNEL, has_narrow_labels};

pub(crate) struct Dijkstra<S, C: Copy, P> {
    pub table: Table<S, C>,
    pub frontier: Frontier<S, C, P>,
}

pub(crate) struct Frontier<S, C, P> {
    /// Each state with its parent.
    queue: Queue<C, (S, P)>,
    /// The settled states with their parents. Without parents it has only what it has room for.
    pub trail: Vec<(S, P)>,
    /// The goal that was found last, which the next call expands.
    pub unexpanded: Option<Settled<S, C, P>>,
    /// The results that no cell can hold, each with the two terms of its cost. They are dearer than
    /// all others, so they wait until the queue is empty.
    deferred: Vec<((S, P), [C; 2])>,
    /// Whether that time has come.
    is_past_cells: bool,
    max_cost: Option<C>,
    now: C,
    discovered: u64,
    /// Whether a label has ever fallen. Until then no entry is stale.
    has_lowered: bool,
}

impl<S: SearchSpace, C: Cost, P: Parent> Frontier<S, C, P> {
    #[inline(never)]
    fn dijkstra<Q: Problem<State = S, Cost = C>, V: Visitor<S, C>>(
        &mut self,
        problem: Q,
        labels: &mut (impl Store<S, C> + ?Sized),
        visitor: &mut V,
        budget: &mut Budget<'_>,
        fuel: usize,
    ) -> Outcome<Status<S, C, P>> {
        let (problem, (ceiling, may_defer)) = (&problem, self.ceiling::<Q>());
        let looks_ahead = const { LOOK_AHEAD_KERNEL } && strategy::is_large_graph(problem.bounds());
        // Each expansion lowers it, so one comparison counts expansions and discoveries together.
        let mut pause = self.discovered + fuel as u64;
        let mut settled = self.unexpanded.take();
        loop {
            if let Some(Settled { state: from, cost: now, link }) = settled.take() {
                problem.successors(
                    &from,
                    now,
                    None,
                    budget,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |next, step, budget| {
                        let Some(place) = labels.place(problem, &next) else { return Ok(()) };
                        let Some(cost) = self.arrival([now, step], ceiling) else {
                            rare();
                            return self.defer(
                                may_defer,
                                problem,
                                (next, link),
                                [now, step],
                                budget,
                            );
                        };
                        let relaxed = labels.relax(problem, (&next, place), cost, budget)?;
                        self.enter::<Q, V>(relaxed, (next, link), cost, visitor, budget)
                    },
                )?;
                pause -= 1;
                if self.discovered >= pause {
                    return Ok(Status::Paused);
                }
            }

            if const { LOOK_AHEAD_KERNEL && !strategy::suits_ring::<Q>() } && looks_ahead {
                look_ahead::in_queue(problem, &mut self.queue, labels, V::HAS_GOAL);
            }
            let Some((cost, (state, parent))) = self.queue.pop::<Q>(budget)? else {
                return Ok(Status::Exhausted);
            };
            if self.has_lowered && labels.get(problem, &state) != Some(cost) {
                continue;
            }
            let (link, is_goal) = (P::at(self.trail.len()), visitor.is_goal(&state, cost));
            if P::KEPT || self.trail.len() < self.trail.capacity() {
                budget.push(&mut self.trail, (state.clone(), parent))?;
            }
            (self.now, settled) = (cost, Some(Settled { state, cost, link }));
            if let Some(goal) = settled.take_if(|_| is_goal) {
                return Ok(Status::Found(self.unexpanded.insert(goal).clone()));
            }
        }
    }

    /// The greatest key that may be queued now, and whether a greater one may yet matter.
    #[inline(always)]
    fn ceiling<Q: Problem>(&self) -> (Key, bool) {
        let in_cells = if const { has_narrow_labels::<Q>() } { u32::MAX.into() } else { Key::MAX };
        let ceiling = if self.is_past_cells { C::MAX_KEY } else { C::MAX_KEY.min(in_cells - 1) };
        self.max_cost
            .map_or((ceiling, true), |max| (max.to_key().min(ceiling), max.to_key() > ceiling))
    }

    /// The sum of two terms, if it may be queued now.
    #[inline(always)]
    fn arrival(&self, [now, step]: [C; 2], ceiling: Key) -> Option<C> {
        let cost = now.add_up_to(step, ceiling)?;
        (C::HAS_KEYS || self.max_cost.is_none_or(|max| cost <= max)).then_some(cost)
    }

    #[inline(always)]
    fn defer(
        &mut self,
        may_defer: bool,
        problem: &impl Problem<State = S>,
        entry: (S, P),
        terms: [C; 2],
        budget: &mut Budget<'_>,
    ) -> Outcome {
        if may_defer { self.keep_for_later(problem.view(), entry, terms, budget) } else { Ok(()) }
    }

    #[cold]
    fn keep_for_later(
        &mut self,
        problem: impl Problem<State = S>,
        entry: (S, P),
        terms: [C; 2],
        budget: &mut Budget<'_>,
    ) -> Outcome {
        if problem.is_valid(&entry.0) {
            budget.push(&mut self.deferred, (entry, terms))
        } else {
            Ok(())
        }
    }

    /// Queues a state and its parent, if the table has just given it the label `cost`.
    #[inline(always)]
    fn enter<Q: Problem, V: Visitor<S, C>>(
        &mut self,
        relaxed: Relaxed,
        entry: (S, P),
        cost: C,
        visitor: &mut V,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        match relaxed {
            Relaxed::Tied if const { V::TIES } => {
                visitor.tied(entry.0, cost, entry.1.link(), budget)
            }
            Relaxed::Tied | Relaxed::Refused => Ok(()),
            Relaxed::New | Relaxed::Lowered => {
                rare();
                visitor.labelled(&entry.0, cost);
                self.enqueue::<Q>(entry, cost, relaxed == Relaxed::New, budget)
            }
        }
    }

    /// Most moves improve nothing, and a call keeps their way short.
    #[inline(never)]
    fn enqueue<Q: Problem>(
        &mut self,
        entry: (S, P),
        cost: C,
        is_new: bool,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        self.discovered += u64::from(is_new);
        self.has_lowered |= !is_new;
        self.queue.push::<Q>(cost, entry, budget)
    }
}

impl<S: SearchSpace, C: Cost, P: Parent> Dijkstra<S, C, P> {
    /// Offers a state, valid or not, at the sum of two terms.
    #[inline]
    fn offer<Q: Problem<State = S, Cost = C>, V: Visitor<S, C>>(
        &mut self,
        problem: &Q,
        (entry, terms): ((S, P), [C; 2]),
        visitor: &mut V,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let Some(cost) = self.frontier.arrival(terms, self.frontier.ceiling::<Q>().0) else {
            return budget.push(&mut self.frontier.deferred, (entry, terms));
        };
        let number = problem.number(&entry.0).unwrap_or_default();
        let relaxed = self.table.insert((&entry.0, number), cost, budget)?;
        self.frontier.enter::<Q, V>(relaxed, entry, cost, visitor, budget)
    }

    /// Goes on with the deferred results, once the queue is empty. Those that are deferred again
    /// overflow. That matters only if nothing else reached their states, and never under `max_cost`.
    #[cold]
    fn resume_deferred<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Status<S, C, P>> {
        let is_unlimited = self.frontier.max_cost.is_none();
        let Frontier { deferred, is_past_cells, .. } = &mut self.frontier;
        if std::mem::replace(is_past_cells, true) {
            let mut lost =
                deferred.iter().filter(|it| self.table.get(problem.bounds(), &it.0.0).is_none());
            return match lost.next().filter(|_| is_unlimited) {
                Some(&(_, [now, step])) => Err(overflow(now, step)),
                None => Ok(Status::Exhausted),
            };
        }
        let mut deferred = std::mem::take(deferred);
        deferred.drain(..).try_for_each(|result| self.offer(problem, result, visitor, budget))?;
        budget.free(deferred);
        Ok(Status::Paused)
    }
}

impl<S: SearchSpace, C: Cost, P: Parent> Engine for Dijkstra<S, C, P> {
    type State = S;
    type Cost = C;
    type Parent = P;

    #[inline(always)]
    fn new<Q: Problem>() -> Self {
        let frontier = Frontier {
            queue: Queue::new(),
            trail: Vec::new(),
            unexpanded: None,
            deferred: Vec::new(),
            is_past_cells: false,
            max_cost: None,
            now: C::ZERO_COST,
            discovered: 0,
            has_lowered: false,
        };
        Self { table: Table::new(), frontier }
    }

    #[inline]
    fn limit(&mut self, max_cost: Option<C>) {
        self.frontier.max_cost = max_cost;
    }

    #[inline]
    fn review<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        states: u64,
        budget: &mut Budget<'_>,
    ) -> Outcome<bool> {
        if const { Bounds::<S>::NUMBERED } && !self.table.is_flat() {
            let keyed = if const { has_narrow_labels::<Q>() } { 4 } else { 8 };
            let width = if C::HAS_KEYS { keyed } else { size_of::<Option<C>>() };
            self.table.review(problem.bounds(), states, width, budget)?;
        }
        let words = ["Dijkstra; a priority queue; hashed", "Dijkstra; a priority queue; flat"];
        let is_flat = self.table.is_flat();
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
        // A negative cost can only be the first term, and one above the ceiling only the second.
        let terms = if cost < C::ZERO_COST { [cost, C::ZERO_COST] } else { [C::ZERO_COST, cost] };
        self.offer(problem, ((start, P::ROOT), terms), visitor, budget)
    }

    #[inline]
    fn advance<Q: Problem<State = S, Cost = C>>(
        &mut self,
        problem: &Q,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
        fuel: usize,
    ) -> Outcome<Status<S, C, P>> {
        let Self { table, frontier } = self;
        let has_cells = table.is_flat() && !frontier.is_past_cells;
        let status = if const { Bounds::<S>::NUMBERED && C::HAS_KEYS } && has_cells {
            let bytes = &mut table.cells.bytes;
            if const { has_narrow_labels::<Q>() } {
                frontier.dijkstra(
                    problem.view(),
                    bytes.as_chunks_mut::<4>().0,
                    visitor,
                    budget,
                    fuel,
                )?
            } else {
                frontier.dijkstra(
                    problem.view(),
                    bytes.as_chunks_mut::<8>().0,
                    visitor,
                    budget,
                    fuel,
                )?
            }
        } else if const { Bounds::<S>::NUMBERED && !C::HAS_KEYS } && has_cells {
            frontier.dijkstra(problem.view(), &mut table.values[..], visitor, budget, fuel)?
        } else {
            frontier.dijkstra(problem.view(), table, visitor, budget, fuel)?
        };
        match status {
            Status::Exhausted if !frontier.deferred.is_empty() => {
                self.resume_deferred(problem, visitor, budget)
            }
            status => Ok(status),
        }
    }

    #[inline]
    fn progress(&self) -> (u64, C) {
        (self.frontier.discovered, self.frontier.now)
    }
}

impl<S: SearchSpace, C: Cost> Dijkstra<S, C, Link> {
    /// The parent of a state that has a label, be it settled or not.
    pub fn parent_of(&self, state: &S) -> Link {
        let is_it = |entry: &&(S, Link)| entry.0 == *state;
        // Of several entries, the one with the latest parent is the cheapest.
        let queued = || self.frontier.queue.unordered().filter(is_it).max_by_key(|entry| entry.1);
        self.frontier.trail.iter().rfind(is_it).or_else(queued).map_or(Link::ROOT, |entry| entry.1)
    }
}

impl<S: SearchSpace, C: Cost, P: Parent> Reusable<S> for Dijkstra<S, C, P> {
    fn reuse(&mut self, bounds: &Bounds<S>, budget: &mut Budget<'_>) {
        if self.table.is_flat() && bounds.count().is_none_or(|count| count > self.table.count) {
            std::mem::replace(&mut self.table, Table::new()).free(budget);
        }
        // The trail tells which labels to clear. Without the memory for it, all of them are.
        let room = 1 + 4 * self.table.count as usize / BYTES_PER_CLEARED_STATE;
        if !P::KEPT && size_of::<S>() * room <= budget.room() as usize / 16 {
            let _ = budget.reserve(&mut self.frontier.trail, room);
        }
    }

    fn clear(&mut self, bounds: &Bounds<S>, has_failed: bool) {
        let Frontier { queue, trail, deferred, .. } = &mut self.frontier;
        let is_listed = !has_failed && self.table.is_flat() && trail.len() < trail.capacity();
        let is_short = trail.len() * BYTES_PER_CLEARED_STATE <= 4 * self.table.count as usize;
        let labelled = trail.iter().chain(queue.unordered());
        let numbers = labelled.filter_map(|(state, _)| bounds.number(state));
        self.table.clear((is_listed && is_short).then_some(numbers));
        queue.clear();
        trail.clear();
        deferred.clear();
        let it = &mut self.frontier;
        (it.unexpanded, it.is_past_cells, it.has_lowered) = (None, false, false);
        (it.now, it.discovered) = (C::ZERO_COST, 0);
    }
}
