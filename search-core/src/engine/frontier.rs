//! The frontier of a best-first search, and how a move's result joins it.

use super::{Kind, Status, Stint, Visitor};
use crate::budget::Budget;
use crate::cost::{Cost, Key};
use crate::error::Outcome;
use crate::problem::Problem;
use crate::queue::Queue;
use crate::store::{Parent, Recorded, Store};

/// What a queue entry holds so that its state's cost can be told from its priority.
pub(crate) trait Rank<C: Cost>: Copy {
    const KIND: Kind;

    /// The cost so far of an entry with this priority.
    fn cost(self, priority: C) -> C;

    /// By how many keys a successor must beat its label.
    #[inline(always)]
    fn margin(self) -> Key {
        0
    }

    /// Queues a state that costs `cost`. `from` is the priority and rank of the entry before it.
    fn enqueue<S, P>(
        queue: &mut Queue<C, (S, P, Self)>,
        entry: (S, P),
        cost: C,
        from: Option<(C, Self)>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome;
}

/// The priority is the cost itself.
#[derive(Clone, Copy)]
pub(crate) struct Dijkstra;

impl<C: Cost> Rank<C> for Dijkstra {
    const KIND: Kind = Kind::Dijkstra;

    #[inline(always)]
    fn cost(self, priority: C) -> C {
        priority
    }

    #[inline(always)]
    fn enqueue<S, P>(
        queue: &mut Queue<C, (S, P, Self)>,
        (state, parent): (S, P),
        cost: C,
        _: Option<(C, Self)>,
        _: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        queue.push(cost, (state, parent, Self), budget)
    }
}

/// The states that have a label and wait for their turn.
pub(super) struct Frontier<S, C, P, R> {
    /// Each with its parent.
    pub queue: Queue<C, (S, P, R)>,
    /// The priority and rank of the state that was settled last.
    pub last: Option<(C, R)>,
    /// Results whose costs were too great for the store, with those costs and their parents.
    pub waiting: Vec<(S, C, P)>,
    pub overflows: Vec<(S, C, C)>,
    pub discovered: u64,
    /// Whether a label has ever fallen. Until then no entry is stale.
    pub has_lowered: bool,
    pub has_max_cost: bool,
}

impl<S: Clone, C: Cost, P: Parent, R: Rank<C>> Frontier<S, C, P, R> {
    const GUIDED: bool = matches!(R::KIND, Kind::AStar);

    #[inline]
    pub fn new() -> Self {
        Self {
            // A* queues about three states for each that it settles, so its list is soon full. It
            // never comes back to most of its buckets, so long blocks would be cleared for nothing.
            queue: if Self::GUIDED { Queue::new(4, 1) } else { Queue::new(16, 16) },
            last: None,
            waiting: Vec::new(),
            overflows: Vec::new(),
            discovered: 0,
            has_lowered: false,
            has_max_cost: false,
        }
    }

    pub fn clear(&mut self) {
        self.queue.clear();
        self.waiting.clear();
        self.overflows.clear();
        (self.last, self.discovered, self.has_lowered) = (None, 0, false);
    }

    /// Takes the state of least priority, with its cost and its parent.
    #[inline(always)]
    pub fn pop(&mut self, budget: &mut Budget<'_>) -> Outcome<Option<(S, C, P)>> {
        Ok(self.queue.pop(Self::GUIDED, budget)?.map(|(priority, (state, parent, rank))| {
            self.last = Some((priority, rank));
            (state, rank.cost(priority), parent)
        }))
    }

    /// By how many keys a result must beat its label.
    #[inline(always)]
    pub fn margin(&self) -> Key {
        // Under `max_cost`, the last bit of a label can decide whether there is a path.
        self.last.filter(|_| !self.has_max_cost).map_or(0, |(_, rank)| rank.margin())
    }

    /// Queues a state and its parent, if the store has just given it the label `cost`.
    #[inline(always)]
    pub fn enter<V: Visitor<S, C>>(
        &mut self,
        recorded: Recorded,
        (state, parent): (S, P),
        cost: C,
        visitor: &mut V,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        match recorded {
            Recorded::Tied if V::TIES => visitor.tied(state, cost, parent.link(), budget),
            Recorded::Tied | Recorded::Refused => Ok(()),
            Recorded::New | Recorded::Lowered => {
                self.discovered += u64::from(recorded == Recorded::New);
                self.has_lowered |= recorded == Recorded::Lowered;
                self.enqueue(state, parent, cost, visitor, budget)
            }
        }
    }

    /// A call keeps each move small, where several are inlined side by side.
    #[inline]
    fn enqueue(
        &mut self,
        state: S,
        parent: P,
        cost: C,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        visitor.labelled(&state, cost);
        R::enqueue(&mut self.queue, (state, parent), cost, self.last, visitor, budget)
    }

    /// Deals with a result whose cost overflows or is above the ceiling. Says whether it waits for
    /// a store that can hold its cost.
    #[cold]
    pub fn set_aside(
        &mut self,
        problem: &impl Problem<State = S>,
        labels: &impl Store<S, C>,
        (state, parent): (S, P),
        [now, step]: [C; 2],
        stint: &Stint<C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<bool> {
        let cost = now.add_cost(step);
        let too_dear = stint.max_cost.is_some_and(|max| cost.is_none_or(|cost| cost > max));
        if too_dear || !problem.admits(&state) {
            return Ok(false);
        }
        match cost {
            // A state that has a cheaper label is no reason to widen the cells.
            Some(_) if labels.is_closed(problem, &state, C::from_key(stint.ceiling)) => Ok(false),
            Some(cost) => budget.push(&mut self.waiting, (state, cost, parent)).map(|()| true),
            None => budget.push(&mut self.overflows, (state, now, step)).map(|()| false),
        }
    }

    /// Says why the search pauses.
    pub fn pause(&self) -> Status<S, C, P> {
        let costs = self.waiting.iter().map(|&(_, cost, _)| cost);
        costs.max_by_key(|cost| cost.to_key()).map_or(Status::Paused, Status::Above)
    }

    /// Goes on with the waiting results, now that the store can hold their costs.
    #[cold]
    pub fn relax_waiting(
        &mut self,
        problem: &impl Problem<State = S>,
        labels: &mut impl Store<S, C>,
        visitor: &mut impl Visitor<S, C>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let mut waiting = std::mem::take(&mut self.waiting);
        for (state, cost, parent) in waiting.drain(..) {
            let recorded = labels.relax(problem, &state, cost, 0, budget)?;
            self.enter(recorded, (state, parent), cost, visitor, budget)?;
        }
        self.waiting = waiting;
        Ok(())
    }
}
