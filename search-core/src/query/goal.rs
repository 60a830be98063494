//! Goals, and the questions about the way to one.

use super::refuse::{Call, has_negative_costs};
use super::{AStar, Search, jumps};
use crate::answer::{Path, ShortestPaths};
use crate::cost::{Cost, WholeCost};
use crate::declare::{Declaration, Moves};
use crate::drive::{Kept, Run, Runs, Starts, tiny};
use crate::engine::{Engine, Visitor};
use crate::error::{Outcome, SearchError};
use crate::limits::{Budget, lock};
use crate::problem::Problem;
use crate::solve::PathGraph;
use crate::solve::jump_points::may_jump;
use crate::solve::negative;
use crate::store::Link;
use crate::strategy::JUMP_POINTS_KERNEL;

/// What a [`Query`] looks for: [`To`] or [`Until`]. It cannot be implemented elsewhere.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// use search_core::{Goal, Query};
///
/// fn is_reachable(query: Query<Seeker, impl Goal<Seeker>>) -> Result<bool, SearchError> {
///     Ok(query.cost()?.is_some())
/// }
/// assert!(is_reachable(Seeker { x: 5 }.search().until(|seeker| seeker.x == 0))?);
/// # Ok::<(), SearchError>(())
/// ```
pub trait Goal<S>: Test<S> {}

#[doc(hidden)]
pub trait Test<S> {
    fn accepts(&mut self, state: &S) -> bool;

    /// The only state that it accepts, if that is known.
    fn state(&self) -> Option<&S> {
        None
    }
}

/// The goal that [`Search::to`] makes.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// use search_core::{Query, To};
///
/// let query: Query<Seeker, To<Seeker>> = Seeker { x: 5 }.search().to(Seeker { x: 17 });
/// ```
#[derive(Clone, Debug)]
pub struct To<S>(pub(crate) S);

impl<S: Eq> Goal<S> for To<S> {}

impl<S: Eq> Test<S> for To<S> {
    #[inline(always)]
    fn accepts(&mut self, state: &S) -> bool {
        *state == self.0
    }

    fn state(&self) -> Option<&S> {
        Some(&self.0)
    }
}

/// The goal that [`Search::until`] makes.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// use search_core::{Query, Until};
///
/// let query: Query<Seeker, Until<_>> = Seeker { x: 5 }.search().until(|it| it.x > 50);
/// ```
#[derive(Debug)]
pub struct Until<F>(pub(super) F);

impl<S, F: FnMut(&S) -> bool> Goal<S> for Until<F> {}

impl<S, F: FnMut(&S) -> bool> Test<S> for Until<F> {
    #[inline(always)]
    fn accepts(&mut self, state: &S) -> bool {
        self.0(state)
    }
}

/// A goal as an engine's visitor.
pub(super) struct Seek<G>(pub G);

impl<S, C: Cost, G: Test<S>> Visitor<S, C> for Seek<G> {
    #[inline(always)]
    fn is_goal(&mut self, state: &S, _: C) -> bool {
        self.0.accepts(state)
    }
}

/// A search that has a goal. Each question gives `Ok(None)` where there is no path.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// assert_eq!(Seeker { x: 5 }.search().to(Seeker { x: 17 }).cost()?, Some(2));
/// # Ok::<(), SearchError>(())
/// ```
#[must_use = "a query does nothing until it is asked a question"]
#[derive(Debug)]
pub struct Query<'w, 'r, S: Moves + 'w, G> {
    pub(crate) search: Search<'w, 'r, S>,
    pub(crate) goal: G,
}

impl<'w, 'r, S: Moves + 'w, G: Goal<S>> Query<'w, 'r, S, G> {
    /// The least cost of reaching a goal.
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn cost(self) -> Result<Option<S::Cost>, SearchError> {
        if const { has_negative_costs::<S>() } {
            return Ok(self.nearest()?.map(|(_, cost)| cost));
        }
        self.ask_of(
            |runs| &mut runs.cost,
            |search, problem, starts, mut goal, budget| {
                if const { JUMP_POINTS_KERNEL && may_jump::<S>() } {
                    if let Some(path) = jumps::path(problem, &starts, &goal, budget)? {
                        return Ok(path.map(|path| path.cost()));
                    }
                }
                if const { tiny::may_suit::<Declaration<S>>() }
                    && tiny::suits(problem, &starts, budget)
                {
                    return tiny::cost(problem, &starts, |state| goal.accepts(state), budget);
                }
                search.start(problem, starts, budget)?;
                search.finish(problem, &mut Seek(goal), budget)
            },
        )
    }

    /// A cheapest goal, and its cost.
    ///
    /// ```
    #[doc = include_str!("../doc/seeker.txt")]
    /// let found = Seeker { x: 5 }.search().until(|seeker| seeker.x > 50).nearest()?;
    /// assert_eq!(found, Some((Seeker { x: 80 }, 0)));
    /// # Ok::<(), SearchError>(())
    /// ```
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn nearest(self) -> Result<Option<(S, S::Cost)>, SearchError> {
        if const { has_negative_costs::<S>() } {
            return self.ask(|problem, starts, mut goal, budget| {
                let way =
                    negative::nearest::<_, _, ()>(problem, starts, |it| goal.accepts(it), budget)?;
                Ok(way.and_then(|mut way| Some((way.route.pop()?, way.costs[1]))))
            });
        }
        self.ask_of(
            |runs| &mut runs.cost,
            |search, problem, starts, goal, budget| {
                search.start(problem, starts, budget)?;
                let found = search.next_goal(problem, &mut Seek(goal), budget)?;
                Ok(found.map(|goal| (goal.state, goal.cost)))
            },
        )
    }

    /// A cheapest path to a goal. Of several, it is the same one on every run.
    ///
    /// ```
    #[doc = include_str!("../doc/seeker.txt")]
    /// let path = Seeker { x: 5 }.search().to(Seeker { x: 11 }).path()?.expect("reachable");
    /// assert_eq!(path.states().map(|seeker| seeker.x).collect::<Vec<_>>(), [5, 10, 11]);
    /// println!("{path}");
    /// # Ok::<(), SearchError>(())
    /// ```
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn path(self) -> Result<Option<Path<S>>, SearchError> {
        if const { has_negative_costs::<S>() } {
            return self.ask(|problem, starts, mut goal, budget| {
                let way = negative::nearest::<_, _, Link>(
                    problem,
                    starts,
                    |it| goal.accepts(it),
                    budget,
                )?;
                way.map(|way| Path::replay(problem, &way.route, way.costs, false, budget))
                    .transpose()
            });
        }
        self.ask_of(
            |runs| &mut runs.path,
            |search, problem, starts, goal, budget| {
                if const { JUMP_POINTS_KERNEL && may_jump::<S>() } {
                    if let Some(path) = jumps::path(problem, &starts, &goal, budget)? {
                        return Ok(path);
                    }
                }
                search.start(problem, starts, budget)?;
                let Some(goal) = search.next_goal(problem, &mut Seek(goal), budget)? else {
                    return Ok(None);
                };
                let first = |start: &S| search.start_cost(start);
                Path::traced(problem, (search.trail(), goal.link, goal.cost), first, false, budget)
                    .map(Some)
            },
        )
    }

    /// Every cheapest path to any cheapest goal. For integer costs only.
    ///
    /// ```
    #[doc = include_str!("../doc/walker.txt")]
    /// let maze = Grid::parse("...\n.#.\n...")?;
    /// let query = Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(Pos::new(2, 2)));
    /// let paths = query.shortest_paths()?.expect("reachable");
    /// assert_eq!(paths.count()?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::ZeroCostCycle`] if free moves make the paths endless, and as for any
    /// question.
    pub fn shortest_paths(self) -> Result<Option<ShortestPaths<S>>, SearchError>
    where
        S::Cost: WholeCost,
    {
        Call::SHORTEST_PATHS.check::<S>()?;
        self.ask(|problem, starts, mut goal, budget| {
            let graph = PathGraph::new(problem, starts, |state| goal.accepts(state), budget)?;
            Ok(graph.map(ShortestPaths))
        })
    }

    /// Guides the search with an estimate of the cost from a state to the nearest goal: A*.
    ///
    /// If the estimate is never too high, the path is a cheapest one. Otherwise it is still a
    /// real path with its true cost. Under floats and an estimate other than 0, sums that differ
    /// only in their last three bits count as equal, since rounding would otherwise break every
    /// tie.
    ///
    /// ```
    #[doc = include_str!("../doc/walker.txt")]
    /// let maze = Grid::parse("..#.\n....")?;
    /// let goal = Pos::new(0, 3);
    /// let query = || Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(goal));
    /// let estimate = |walker: &Walker| walker.0.manhattan(goal);
    ///
    /// assert_eq!(query().heuristic(estimate).cost()?, Some(5));
    /// assert_eq!(query().heuristic(estimate).iterative_deepening().cost()?, Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "astar")]
    pub fn heuristic<H: FnMut(&S) -> S::Cost>(self, heuristic: H) -> AStar<'w, 'r, S, G, H> {
        AStar { query: self, heuristic, max_total: None }
    }

    /// Like `ask`, for a question about one run: the one that a cache has `kept`, or else a new one.
    #[inline]
    pub(super) fn ask_of<E: Engine<State = S, Cost = S::Cost>, T>(
        mut self,
        kept: fn(&mut Runs<S>) -> &mut Kept<S, Run<E>>,
        question: impl FnOnce(
            &mut Run<E>,
            &Declaration<'w, S>,
            Starts<S, S::Cost>,
            G,
            &mut Budget<'r>,
        ) -> Outcome<Option<T>>,
    ) -> Result<Option<T>, SearchError> {
        let cache = self.search.cache.take();
        self.ask(|problem, starts, goal, budget| {
            let Some(cache) = &cache else {
                return question(&mut Run::new(problem), problem, starts, goal, budget);
            };
            let mut runs = lock(cache);
            let kept = kept(&mut runs);
            let mut run = (kept.take)(kept, &|| Run::new(problem), &problem.bounds, budget);
            let answer = question(&mut run, problem, starts, goal, budget);
            (kept.put)(kept, run, answer.is_err(), &problem.bounds, budget);
            answer
        })
    }

    /// Runs `engine`, unless the goal is a state that nothing can reach.
    #[inline]
    pub(super) fn ask<T>(
        self,
        engine: impl FnOnce(
            &Declaration<'w, S>,
            Starts<S, S::Cost>,
            G,
            &mut Budget<'r>,
        ) -> Outcome<Option<T>>,
    ) -> Result<Option<T>, SearchError> {
        let (problem, starts, mut budget) = self.search.begin()?;
        if is_hopeless(&self.goal, &starts.states, &problem) {
            return Ok(None);
        }
        Ok(engine(&problem, starts, self.goal, &mut budget)?)
    }
}

/// Whether there is no start, or the goal is one state that is no start and that no move may enter.
pub(super) fn is_hopeless<S: Moves>(
    goal: &impl Goal<S>,
    starts: &[S],
    problem: &Declaration<'_, S>,
) -> bool {
    let closed = |goal| !problem.admits(goal) && !starts.contains(goal);
    starts.is_empty() || goal.state().is_some_and(closed)
}
