//! The cheapest paths that repeat no state, by Yen's algorithm (1971).
//!
//! The paths that are not listed yet fall into *branches*: those that share a beginning with a
//! listed path, and then take none of certain arcs. A branch waits under a lower bound, and is
//! searched only when that comes up, which most never do.

use super::{Ranked, Ranking, Toward};
use crate::adapter::{Listed, Vertex};
use crate::cost::{Cost, CostSet};
use crate::drive::{Run, Starts};
use crate::engine::{AStar, Visitor, total};
use crate::error::{Outcome, SearchError};
use crate::limits::{Budget, bytes_of};
use crate::problem::{Adapter, Deadline, Problem};
use crate::queue::BinaryHeap;
use crate::store::route;

pub(crate) struct SimplePaths<C> {
    /// Each start alone, and then the best path of each branch that has been searched.
    paths: Vec<Ranked>,
    /// By cost. Of equally cheap ones, those that have been searched come first.
    branches: BinaryHeap<(C, bool), Branch<C>>,
    /// While a branch is looked at, the vertices of its beginning and the arcs that it excludes.
    is_used: Vec<bool>,
    is_excluded: Vec<bool>,
    has_overflowed: bool,
}

struct Branch<C> {
    /// A path that has its beginning. Once it is searched, this is its best path.
    path: usize,
    /// The number of arcs in that beginning, and the cost at its end.
    shared: usize,
    cost: C,
    excluded: Vec<u32>,
}

impl<C: Cost> Ranking<C> for SimplePaths<C> {
    fn new(toward: &Toward<C>, start_costs: &[C], budget: &mut Budget<'_>) -> Outcome<Self> {
        let (mut paths, mut branches) = (Vec::new(), BinaryHeap::new());
        for (start, &cost) in
            (0..).zip(start_costs).filter(|it| toward.leads_to_goal[it.0 as usize])
        {
            let branch = Branch { path: paths.len(), shared: 0, cost, excluded: Vec::new() };
            branches.push((toward.bound(cost, start), true), branch, budget)?;
            budget.push(&mut paths, Ranked { start, arcs: Vec::new() })?;
        }
        let is_used = budget.zeroed(false, toward.arcs.vertices())?;
        let is_excluded = budget.zeroed(false, toward.arcs.all.len())?;
        Ok(Self { paths, branches, is_used, is_excluded, has_overflowed: false })
    }

    fn next(&mut self, toward: &Toward<C>, budget: &mut Budget<'_>) -> Outcome<Option<Ranked>> {
        while let Some(((_, is_unsearched), branch)) = self.branches.pop() {
            if !is_unsearched {
                let Ranked { start, arcs } = &self.paths[branch.path];
                let path = Ranked { start: *start, arcs: budget.copy(arcs)? };
                self.split(toward, branch, &path, budget)?;
                return Ok(Some(path));
            }
            let before = budget.spent();
            self.mark(toward, &branch, true);
            let best = self.search(toward, &branch, budget);
            self.mark(toward, &branch, false);
            budget.rewind(before);
            match best {
                Ok(Some((path, cost))) => {
                    budget.claim(bytes_of::<u32>(path.arcs.capacity()))?;
                    let branch = Branch { path: self.paths.len(), ..branch };
                    budget.push(&mut self.paths, path)?;
                    self.branches.push((cost, false), branch, budget)?;
                }
                Ok(None) => {}
                Err(fault) if matches!(*fault.0, SearchError::CostOverflow { .. }) => {
                    self.has_overflowed = true;
                }
                Err(fault) => return Err(fault),
            }
        }
        toward.end(self.has_overflowed)
    }
}

impl<C: Cost> SimplePaths<C> {
    /// Sets or clears the marks of a branch.
    fn mark(&mut self, toward: &Toward<C>, branch: &Branch<C>, mark: bool) {
        for vertex in toward.vertices_of(&self.paths[branch.path]).take(branch.shared + 1) {
            self.is_used[vertex as usize] = mark;
        }
        branch.excluded.iter().for_each(|&arc| self.is_excluded[arc as usize] = mark);
    }

    /// The arcs that the marked branch may take.
    fn masked<'a>(&'a self, toward: &'a Toward<C>) -> Listed<'a, C, impl Fn(usize) -> bool + 'a> {
        Listed::new(&toward.arcs, |arc| {
            let to = toward.arcs.all[arc].to as usize;
            toward.leads_to_goal[to] && !self.is_used[to] && !self.is_excluded[arc]
        })
    }

    /// The best path of the marked branch, and its cost.
    fn search(
        &self,
        toward: &Toward<C>,
        branch: &Branch<C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<(Ranked, C)>> {
        if const { C::WHOLE } {
            return self.search_within(toward, branch, None, budget);
        }
        // A* may miss a path that rounds lower, but tells Dijkstra's algorithm where to look.
        let before = budget.spent();
        let Some((_, near)) = self.search_within(toward, branch, None, budget)? else {
            return Ok(None);
        };
        budget.rewind(before);
        self.search_within(toward, branch, Some(near), budget)
    }

    /// By A*, or by Dijkstra's algorithm among the paths that may keep a `limit`.
    fn search_within(
        &self,
        toward: &Toward<C>,
        branch: &Branch<C>,
        limit: Option<C>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<(Ranked, C)>> {
        let (masked, known) = (self.masked(toward), &self.paths[branch.path]);
        let (problem, guide) = (
            &Pruned { inner: &masked, toward, limit },
            &mut Guide { toward, estimates: limit.is_none() },
        );
        let fork = toward.vertices_of(known).nth(branch.shared).unwrap_or(known.start);
        let max_cost = toward.max_cost.filter(|_| C::WHOLE || limit.is_some());
        let mut run = Run::<AStar<_, C>>::new(problem);
        let starts = Starts::priced([(Vertex::new(fork as usize), branch.cost)], max_cost);
        run.start_guided(problem, starts, guide, budget)?;
        let Some(goal) = run.next_goal(problem, guide, budget)? else { return Ok(None) };

        let route = route(&run.engine.nodes[..], goal.link, |&vertex| vertex, budget)?;
        let (mut arcs, mut cost) = (budget.copy(&known.arcs[..branch.shared])?, branch.cost);
        budget.reserve(&mut arcs, branch.shared + route.len() - 1)?;
        for pair in route.windows(2) {
            let arc = masked.arc_between(pair[0], cost, pair[1]);
            cost = total(cost, toward.arcs.all[arc].cost);
            arcs.push(arc as u32);
        }
        Ok(Some((Ranked { start: known.start, arcs }, cost)))
    }

    /// Replaces a branch whose best path has been listed by one for each place to leave that path.
    fn split(
        &mut self,
        toward: &Toward<C>,
        branch: Branch<C>,
        listed: &Ranked,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        self.mark(toward, &branch, true);
        let Branch { path, shared: first, mut cost, mut excluded } = branch;
        let forks = toward.vertices_of(listed).zip(&listed.arcs).enumerate().skip(first);
        for (shared, (fork, &arc)) in forks {
            (self.is_used[fork as usize], self.is_excluded[arc as usize]) = (true, true);
            excluded.push(arc);
            let exits = self.masked(toward);
            let bounds = exits.open(fork).map(|arc| toward.arcs.all[arc]);
            let bounds = bounds.map(|arc| toward.bound(total(cost, arc.cost), arc.to));
            let bound = bounds.reduce(|a, b| if b < a { b } else { a });
            drop(exits);
            for &arc in &excluded {
                self.is_excluded[arc as usize] = false;
            }
            let branch = Branch { path, shared, cost, excluded: std::mem::take(&mut excluded) };
            if let Some(bound) = bound {
                budget.claim(bytes_of::<u32>(branch.excluded.capacity()))?;
                self.branches.push((bound, true), branch, budget)?;
            }
            cost = total(cost, toward.arcs.all[arc as usize].cost);
            budget.tick()?;
        }
        toward.vertices_of(listed).for_each(|vertex| self.is_used[vertex as usize] = false);
        Ok(())
    }
}

impl<C: Cost> Toward<C> {
    fn vertices_of<'a>(&'a self, path: &'a Ranked) -> impl Iterator<Item = u32> + 'a {
        let heads = path.arcs.iter().map(|&arc| self.arcs.all[arc as usize].to);
        std::iter::once(path.start).chain(heads)
    }

    /// No simple path that has cost so much at this vertex ends up cheaper, however it rounds.
    #[inline]
    fn bound(&self, cost: C, vertex: u32) -> C {
        total(cost, self.least_from(vertex)).before_rounding(self.arcs.vertices() as u64)
    }

    /// No way from this vertex to a goal costs less, but for rounding.
    #[inline]
    fn least_from(&self, vertex: u32) -> C {
        self.to_go[vertex as usize].map_or(C::ZERO_COST, |(cost, _)| cost)
    }
}

/// The goals and the costs to go, as a visitor.
struct Guide<'a, C> {
    toward: &'a Toward<C>,
    estimates: bool,
}

impl<C: Cost> Visitor<Vertex, C> for Guide<'_, C> {
    #[inline]
    fn is_goal(&mut self, vertex: &Vertex, _: C) -> bool {
        self.toward.is_goal[vertex.index()]
    }

    #[inline]
    fn estimate(&mut self, vertex: &Vertex) -> C {
        if self.estimates { self.toward.least_from(vertex.index() as u32) } else { C::ZERO_COST }
    }
}

/// A problem without the moves after which a path is sure to exceed a limit.
struct Pruned<'a, P, C> {
    inner: &'a P,
    toward: &'a Toward<C>,
    limit: Option<C>,
}

impl<C: Cost, P: Problem<State = Vertex, Cost = C>> Adapter for Pruned<'_, P, C> {
    type Inner = P;
    type Cost = C;

    const COSTS: CostSet = P::COSTS;

    #[inline(always)]
    fn inner(&self) -> &P {
        self.inner
    }

    #[inline(always)]
    fn adapted<D: Deadline>(
        &self,
        from: &Vertex,
        now: C,
        only: Option<C>,
        deadline: &mut D,
        mut visit: impl FnMut(Vertex, C, &mut D) -> Outcome,
    ) -> Outcome {
        self.inner.successors(from, now, only, deadline, |next, step, deadline| {
            let is_over = |limit| self.toward.bound(total(now, step), next.index() as u32) > limit;
            if !C::WHOLE && self.limit.is_some_and(is_over) {
                Ok(())
            } else {
                visit(next, step, deadline)
            }
        })
    }
}
