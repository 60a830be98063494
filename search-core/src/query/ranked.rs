//! The questions that list paths in order of cost.

use std::iter::FusedIterator;

use super::goal::is_hopeless;
use super::{Call, Goal, Query};
use crate::adapter::Explored;
use crate::answer::Path;
use crate::cost::Arithmetic;
use crate::declare::{Declaration, Moves, Step};
use crate::error::{Outcome, SearchError, inconsistent};
use crate::limits::Budget;
use crate::problem::Deadline;
use crate::solve::{Ranked, Ranking, SidetrackWalks, SimplePaths, Toward, Walks};

impl<'w, 'r, S: Moves + 'w, G: Goal<S>> Query<'w, 'r, S, G> {
    /// Every walk to a goal, cheapest first, each found when it is asked for.
    ///
    /// A walk may repeat states, and pass through a goal or a start. Every move counts, even one
    /// that changes nothing. All states within `max_cost` are explored first, so an endless space
    /// needs that limit. An error is the last item. Negative costs, custom costs and `#[elapsed]`
    /// are refused.
    ///
    /// ```
    /// use search_core::Graph;
    ///
    /// let graph = Graph::directed(2, [(0, 1, 1_u64), (1, 0, 1)])?;
    /// let walks = graph.search(0).to(graph.node(1)).walks().take(3);
    /// let costs = walks.map(|walk| Ok(walk?.cost())).collect::<Result<Vec<_>, SearchError>>()?;
    /// assert_eq!(costs, [1, 3, 5]);
    /// # use search_core::SearchError;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "k_shortest_paths")]
    pub fn walks(
        self,
    ) -> impl FusedIterator<Item = Result<Path<S>, SearchError>> + use<'w, 'r, S, G> {
        Listing::<S, Walks<S::Cost>>::items(self.list(Call::WALKS), Listing::next_path)
    }

    /// The costs of [`walks`](Self::walks), with the same limits, refusals and errors. The time for
    /// an item does not depend on its walk's length.
    ///
    /// Floats are added in another order. They stay sorted, but may differ by rounding, which also
    /// decides whether a walk that costs just `max_cost` is listed.
    ///
    /// ```
    /// use search_core::Graph;
    ///
    /// let graph = Graph::directed(2, [(0, 1, 1_u64), (1, 0, 1)])?;
    /// let costs = graph.search(0).to(graph.node(1)).walk_costs().take(3);
    /// assert_eq!(costs.collect::<Result<Vec<_>, _>>()?, [1, 3, 5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "k_shortest_walk")]
    pub fn walk_costs(
        self,
    ) -> impl FusedIterator<Item = Result<S::Cost, SearchError>> + use<'w, 'r, S, G> {
        let listing = self.list::<SidetrackWalks<S::Cost>>(Call::WALK_COSTS);
        Listing::items(listing, Listing::next_cost)
    }

    /// Like [`walks`](Self::walks), for the paths that repeat no state and end at their first goal.
    ///
    /// Two moves between the same states make two paths, and a path may pass through another start.
    /// Custom costs work too. The time for each path is quadratic in its length.
    ///
    /// ```
    /// use search_core::Graph;
    ///
    /// let graph = Graph::undirected(3, [(0, 2, 4_u64), (0, 1, 3), (1, 2, 4)])?;
    /// let paths = graph.search(0).to(graph.node(2)).simple_paths().collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(paths.iter().map(|path| path.cost()).collect::<Vec<_>>(), [4, 7]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "yen")]
    pub fn simple_paths(
        self,
    ) -> impl FusedIterator<Item = Result<Path<S>, SearchError>> + use<'w, 'r, S, G> {
        Listing::<S, SimplePaths<S::Cost>>::items(self.list(Call::SIMPLE_PATHS), Listing::next_path)
    }

    /// `None` if it is plain that there is no path.
    fn list<R: Ranking<S::Cost>>(mut self, call: Call) -> Outcome<Option<Listing<'w, 'r, S, R>>> {
        call.check::<S>()?;
        let (problem, starts, mut budget) = self.search.begin()?;
        if is_hopeless(&self.goal, &starts.states, &problem) {
            return Ok(None);
        }
        budget.note("paths in order of cost; a binary heap; a list of arcs")?;
        let (explored, toward) =
            Toward::explore(&problem, starts, |state| self.goal.accepts(state), &mut budget)?;
        let ranking = R::new(&toward, &explored.start_costs, &mut budget)?;
        Ok(Some(Listing { problem, budget, explored, toward, ranking }))
    }
}

struct Listing<'w, 'r, S: Moves + 'w, R> {
    problem: Declaration<'w, S>,
    budget: Budget<'r>,
    explored: Explored<S, S::Cost>,
    toward: Toward<S::Cost>,
    ranking: R,
}

impl<'w, S: Moves + 'w> Listing<'w, '_, S, SidetrackWalks<S::Cost>> {
    fn next_cost(&mut self) -> Outcome<Option<S::Cost>> {
        let cost = self.ranking.next_cost(&self.toward, &mut self.budget)?;
        Ok(cost.filter(|&cost| self.toward.max_cost.is_none_or(|max| cost <= max)))
    }
}

impl<'w, 'r, S: Moves + 'w, R: Ranking<S::Cost>> Listing<'w, 'r, S, R> {
    fn items<T>(
        listing: Outcome<Option<Self>>,
        next_item: fn(&mut Self) -> Outcome<Option<T>>,
    ) -> impl FusedIterator<Item = Result<T, SearchError>> + use<'w, 'r, S, R, T> {
        let mut rest = listing.transpose();
        let next = move || {
            if let Some(Ok(listing)) = &mut rest {
                match listing.budget.check_time().and_then(|()| next_item(listing)) {
                    Ok(Some(item)) => return Some(Ok(item)),
                    Ok(None) => {}
                    Err(fault) => rest = Some(Err(fault)),
                }
            }
            rest.take()?.err().map(|fault| Err(fault.into()))
        };
        std::iter::from_fn(next).fuse()
    }

    fn next_path(&mut self) -> Outcome<Option<Path<S>>> {
        let Some(Ranked { start, arcs }) = self.ranking.next(&self.toward, &mut self.budget)?
        else {
            return Ok(None);
        };
        let Explored { states, start_costs, .. } = &self.explored;
        let (first, cost) = (states[start as usize].clone(), start_costs[start as usize]);
        let (mut path, mut from) =
            (Path::with_room(first, cost, arcs.len(), &mut self.budget)?, start);
        for &arc in &arcs {
            let step = self.step(&path, from, arc as usize)?;
            let cost = path.cost().add_cost(step.cost);
            if self.toward.max_cost.is_some_and(|max| cost.is_none_or(|cost| cost > max)) {
                return Ok(None);
            }
            path.push(step)?;
            from = self.toward.arcs.all[arc as usize].to;
            self.budget.tick()?;
        }
        self.budget.free(arcs);
        Ok(Some(path))
    }

    /// Names the move of an arc that extends a path. Parallel arcs of one cost are told apart by
    /// their order.
    fn step(&self, path: &Path<S>, from: u32, arc: usize) -> Outcome<Step<S>> {
        let (arcs, states) = (&self.toward.arcs, &self.explored.states);
        let (wanted, mut found) = (arcs.all[arc], None);
        let earlier = arcs.all[arcs.span(from).start..arc]
            .iter()
            .filter(|it| (it.to, it.cost) == (wanted.to, wanted.cost));
        let (mut skipped, to) = (0..earlier.count(), &states[wanted.to as usize]);
        self.problem.moves(path.end(), path.cost(), None, &mut (), |state, cost, via, ()| {
            if found.is_none() && state == *to && cost == wanted.cost && skipped.next().is_none() {
                found = Some(Step { via: via(), state, cost });
            }
            Ok(())
        })?;
        found.ok_or_else(|| inconsistent("a move that the search made is gone".into()))
    }
}
