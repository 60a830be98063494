//! Repairs a flow field: forgets the states that have lost their way, and settles from the rest.

use crate::adapter::WaysBack;
use crate::cost::{Arithmetic, Keyed, overflow};
use crate::declare::{Declaration, Moves};
use crate::drive::Starts;
use crate::error::Outcome;
use crate::limits::{Budget, Spent, bytes_of};
use crate::problem::Problem;
use crate::queue::Queue;
use crate::store::{Hashed, Index, Link, Parent, Store, Table};
use crate::strategy::has_narrow_labels;

/// The ways to some destinations. No state costs less than its parent, which is the next state.
#[derive(Clone)]
pub(crate) struct Ways<S: Moves> {
    pub costs: Table<S, S::Cost>,
    pub links: Index<S>,
    pub trail: Vec<(S, Link)>,
    /// How many states have a cost.
    pub len: usize,
    /// The first place in the trail that no state uses. Each has the next one for its parent.
    vacant: Link,
}

/// What a field was asked with.
#[derive(Clone)]
pub(crate) struct Terms<S: Moves> {
    /// The first repair moves their states to `destinations`.
    starts: Starts<S, S::Cost>,
    destinations: Hashed<S, S::Cost>,
    max_states: u64,
    max_memory: u64,
}

impl<S: Moves> Terms<S> {
    pub fn new(starts: Starts<S, S::Cost>, budget: &Budget<'_>) -> Self {
        let Budget { max_states, max_memory, .. } = *budget;
        Self { starts, destinations: Hashed::new(), max_states, max_memory }
    }
}

impl<S: Moves> Ways<S> {
    pub fn new(costs: Table<S, S::Cost>, links: Index<S>, trail: Vec<(S, Link)>) -> Self {
        Self { costs, links, len: trail.len(), trail, vacant: Link::ROOT }
    }

    pub fn none() -> Self {
        Self::new(Table::new(), Index::Hashed(Hashed::new()), Vec::new())
    }

    /// The ways in a world where only the moves between `changed` states differ.
    pub fn repaired(
        self,
        problem: &Declaration<'_, S>,
        terms: &mut Terms<S>,
        changed: impl Iterator<Item = S>,
    ) -> Outcome<Self> {
        let mut budget = Budget::DEFAULT;
        (budget.max_states, budget.max_memory) = (terms.max_states, terms.max_memory);
        budget.spend(self.len as u64, 0.0)?;
        budget.claim(self.costs.held() + self.links.held() + terms.destinations.held())?;
        budget.claim(bytes_of::<(S, Link)>(self.trail.capacity()))?;
        let max_cost = terms.starts.max_cost;
        let starts = std::mem::replace(&mut terms.starts, Starts::free(Vec::new(), max_cost));
        for (start, cost) in starts.with_costs() {
            terms.destinations.insert(&start, cost, &mut budget)?;
        }
        // A state that has no way can gain one only from a neighbour, which will offer it.
        let changed = changed.filter_map(|state| self.links.get_in(problem, &state));
        let changed = budget.collected(changed)?;
        let mut repair = Repair {
            moves: WaysBack::new(problem, &budget),
            ways: self,
            terms,
            queue: Queue::new(),
            lost: Vec::new(),
            children: Vec::new(),
            overflows: Vec::new(),
        };
        repair.run(changed, &mut budget)?;
        Ok(repair.ways)
    }

    #[inline(always)]
    fn cost(&self, problem: &Declaration<'_, S>, state: &S) -> Option<S::Cost> {
        Store::get(&self.costs, problem, state)
    }

    /// The state at a link and its cost, if it has one.
    #[inline]
    fn labelled(&self, problem: &Declaration<'_, S>, link: Link) -> Option<(S, S::Cost)> {
        let state = &self.trail[link as usize].0;
        Some((state.clone(), self.cost(problem, state)?))
    }

    /// Gives a state a lower cost or its first, and returns its link.
    fn label(
        &mut self,
        problem: &Declaration<'_, S>,
        (state, parent): (&S, Link),
        cost: S::Cost,
        budget: &mut Budget<'_>,
    ) -> Outcome<Link> {
        let number = problem.number(state).unwrap_or_default();
        if self.cost(problem, state).is_none() {
            budget.spend(1, 0.0)?;
            self.len += 1;
        } else if self.costs.is_flat() {
            // The new cost may belong in another part of the table than the old one.
            self.costs.remove(state, number);
        }
        if self.costs.is_flat() && S::Cost::HAS_KEYS {
            self.costs.record(number, || state.clone(), cost, budget)?;
        } else {
            self.costs.insert((state, number), cost, budget)?;
        }
        let known = self.links.get_in(problem, state);
        let link = known.map_or_else(|| self.enter(problem, (state, number), budget), Ok)?;
        self.trail[link as usize].1 = parent;
        Ok(link)
    }

    /// Finds a place in the trail for a new state.
    fn enter(
        &mut self,
        problem: &Declaration<'_, S>,
        (state, number): (&S, u64),
        budget: &mut Budget<'_>,
    ) -> Outcome<Link> {
        let (entry, is_full) = ((state.clone(), Link::ROOT), self.vacant == Link::ROOT);
        let link = if is_full { self.trail.len() as Link } else { self.vacant };
        if is_full {
            budget.push(&mut self.trail, entry)?;
        } else {
            self.vacant = std::mem::replace(&mut self.trail[link as usize], entry).1;
        }
        match &mut self.links {
            Index::Flat(links) => links[number as usize] = link + 1,
            Index::Hashed(links) => drop(links.insert(state, link, budget)?),
        }
        if is_full && link.is_power_of_two() && problem.bounds.count().is_some() {
            self.review(problem, budget)?;
        }
        Ok(link)
    }

    /// Makes the tables flat, if that pays for a trail that has grown and has no vacant place.
    #[cold]
    fn review(&mut self, problem: &Declaration<'_, S>, budget: &mut Budget<'_>) -> Outcome {
        if !self.costs.is_flat() {
            let keyed = if has_narrow_labels::<Declaration<S>>() { 4 } else { 8 };
            let width = if S::Cost::HAS_KEYS { keyed } else { size_of::<Option<S::Cost>>() };
            self.costs.review(&problem.bounds, self.len as u64, width, budget)?;
        }
        if matches!(self.links, Index::Hashed(_)) {
            std::mem::replace(&mut self.links, Index::Flat(Vec::new())).free(budget);
            self.links = Index::new(self.trail.iter().map(|it| &it.0), &problem.bounds, budget)?;
        }
        Ok(())
    }
}

struct Repair<'a, 'w, S: Moves> {
    moves: WaysBack<'a, 'w, S>,
    ways: Ways<S>,
    terms: &'a Terms<S>,
    queue: Queue<S::Cost, Link>,
    /// The states whose costs were taken. They keep their links until the end.
    lost: Vec<Link>,
    /// The states whose way leads through the one that is being checked, with their costs.
    children: Vec<(S::Cost, Link)>,
    /// The states that were offered a cost that overflows, with its two terms.
    overflows: Vec<(S, [S::Cost; 2])>,
}

impl<S: Moves> Repair<'_, '_, S> {
    fn run(&mut self, mut changed: Vec<Link>, budget: &mut Budget<'_>) -> Outcome {
        let problem = self.moves.declaration;
        changed.sort_unstable();
        changed.dedup();
        changed.iter().try_for_each(|&link| self.check(link, budget))?;
        while let Some((_, link)) = self.queue.pop::<Declaration<S>>(budget)? {
            self.check(link, budget)?;
        }
        self.queue.clear();
        budget.rewind(Spent { states: self.ways.len as u64, ..budget.spent() });

        changed.retain(|&link| self.ways.labelled(problem, link).is_some());
        let lost = std::mem::take(&mut self.lost);
        let mut offers = Vec::new();
        for &link in &lost {
            if let Some(offer) = self.best_way(link, budget)? {
                budget.push(&mut offers, (link, offer))?;
            }
        }
        for (link, (cost, parent)) in offers.drain(..) {
            self.lower((&self.ways.trail[link as usize].0.clone(), parent), cost, budget)?;
        }
        budget.free(offers);
        changed.iter().try_for_each(|&link| self.expand(link, None, budget))?;
        while let Some((cost, link)) = self.queue.pop::<Declaration<S>>(budget)? {
            self.expand(link, Some(cost), budget)?;
        }

        let Ways { costs, links, trail, vacant, .. } = &mut self.ways;
        let has_no_way = |state: &S| costs.get(&problem.bounds, state).is_none();
        if let Some(&(_, [now, step])) = self.overflows.iter().find(|it| has_no_way(&it.0)) {
            return Err(overflow(now, step));
        }
        for link in lost {
            let (state, parent) = &mut trail[link as usize];
            if has_no_way(state) {
                links.remove(state, problem.number(state).unwrap_or_default());
                *parent = std::mem::replace(vacant, link);
            }
        }
        Ok(())
    }

    /// Keeps a state's cost if some way still bears it out. Otherwise the state is lost, and its
    /// children are checked in turn.
    fn check(&mut self, link: Link, budget: &mut Budget<'_>) -> Outcome {
        let (problem, ways) = (self.moves.declaration, &mut self.ways);
        let Some((state, cost)) = ways.labelled(problem, link) else { return Ok(()) };
        let (parent, mut way) = (ways.trail[link as usize].1, None);
        if parent == Link::ROOT {
            return Ok(());
        }
        self.children.clear();
        neighbors(
            problem,
            &state,
            budget,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |next, step, budget| {
                let Some(rest) = ways.cost(problem, &next) else { return Ok(()) };
                let Some(to) = ways.links.get_in(problem, &next) else { return Ok(()) };
                // A state of the same cost may be a descendant, unless it is the parent.
                let is_ahead = to == parent || (way.is_none() && rest < cost);
                if is_ahead && rest.add_cost(step).is_some_and(|sum| sum <= cost) {
                    way = Some(to);
                } else if ways.trail[to as usize].1 == link {
                    budget.push(&mut self.children, (rest, to))?;
                }
                Ok(())
            },
        )?;
        if let Some(to) = way {
            // The parent must be able to find this child, should it be lost in turn.
            self.moves.step_back(&state, &ways.trail[to as usize].0, budget)?;
            ways.trail[link as usize].1 = to;
            return Ok(());
        }
        ways.costs.remove(&state, problem.number(&state).unwrap_or_default());
        ways.len -= 1;
        budget.push(&mut self.lost, link)?;
        let mut children = self.children.iter();
        children
            .try_for_each(|&(cost, child)| self.queue.push::<Declaration<S>>(cost, child, budget))
    }

    /// The best cost and parent that a lost state has as a destination, or through a neighbour.
    fn best_way(
        &mut self,
        link: Link,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<(S::Cost, Link)>> {
        let (problem, state) = (self.moves.declaration, self.ways.trail[link as usize].0.clone());
        let mut best = self.terms.destinations.get(&state).map(|own| (own, None));
        neighbors(
            problem,
            &state,
            budget,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |next, step, budget| {
                let Some(rest) = self.ways.cost(problem, &next) else { return Ok(()) };
                let Some(cost) = self.sum(&state, [rest, step], budget)? else { return Ok(()) };
                if best.as_ref().is_none_or(|best| cost < best.0) {
                    best = Some((cost, Some(next)));
                }
                Ok(())
            },
        )?;
        let Some((cost, next)) = best else { return Ok(None) };
        if let Some(next) = &next {
            self.moves.step_back(&state, next, budget)?;
        }
        let parent = next.and_then(|next| self.ways.links.get_in(problem, &next));
        Ok(Some((cost, parent.unwrap_or(Link::ROOT))))
    }

    /// Offers a state's way to its neighbours, unless its cost has fallen since it was `queued`.
    /// A changed state comes without having been queued.
    fn expand(&mut self, link: Link, queued: Option<S::Cost>, budget: &mut Budget<'_>) -> Outcome {
        let problem = self.moves.declaration;
        let Some((state, now)) = self.ways.labelled(problem, link) else { return Ok(()) };
        if queued.is_some_and(|queued| queued != now) {
            return Ok(());
        }
        // A `reversible` step is taken on trust at first, and borne out here.
        let parent = self.ways.trail.get(self.ways.trail[link as usize].1 as usize);
        let mut unseen = parent.filter(|_| S::__REVERSIBLE).map(|parent| parent.0.clone());
        neighbors(
            problem,
            &state,
            budget,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |from, forth, budget| {
                let known = self.ways.cost(problem, &from);
                if known.is_some_and(|known| known <= now) {
                    unseen.take_if(|parent| *parent == from);
                    if queued.is_none() {
                        // A new one-way move would be a shortcut that no neighbour offers.
                        self.moves.step_back(&state, &from, budget)?;
                    }
                    return Ok(());
                }
                let step = if S::__REVERSIBLE {
                    forth
                } else {
                    self.moves.step_back(&state, &from, budget)?
                };
                match self.sum(&from, [now, step], budget)? {
                    Some(cost) if known.is_none_or(|known| cost < known) => {
                        self.lower((&from, link), cost, budget)
                    }
                    _ => Ok(()),
                }
            },
        )?;
        unseen.map_or(Ok(()), |parent| Err(self.moves.one_way(&parent, &state)))
    }

    #[inline(never)]
    fn lower(&mut self, entry: (&S, Link), cost: S::Cost, budget: &mut Budget<'_>) -> Outcome {
        let link = self.ways.label(self.moves.declaration, entry, cost, budget)?;
        self.queue.push::<Declaration<S>>(cost, link, budget)
    }

    /// The cost of a state's way, if it is within `max_cost` and its type.
    #[inline(always)]
    fn sum(
        &mut self,
        state: &S,
        [rest, step]: [S::Cost; 2],
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<S::Cost>> {
        let sum = rest.add_up_to(step, S::Cost::MAX_KEY);
        if let Some(max) = self.terms.starts.max_cost {
            return Ok(sum.filter(|&sum| sum <= max));
        } else if sum.is_none() {
            budget.push(&mut self.overflows, (state.clone(), [rest, step]))?;
        }
        Ok(sum)
    }
}

/// Visits the moves from a valid state into valid ones. No way leads through any other state.
#[cfg_attr(not(debug_assertions), inline(always))]
fn neighbors<'r, S: Moves>(
    problem: &Declaration<'_, S>,
    state: &S,
    budget: &mut Budget<'r>,
    mut visit: impl FnMut(S, S::Cost, &mut Budget<'r>) -> Outcome,
) -> Outcome {
    if !problem.is_valid(state) {
        return Ok(());
    }
    problem.successors(
        state,
        S::Cost::ZERO_COST,
        None,
        budget,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |next, step, budget| if problem.admits(&next) { visit(next, step, budget) } else { Ok(()) },
    )
}
