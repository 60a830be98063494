//! A search that is stored, and advanced a little at a time.

use std::cell::Cell;
use std::fmt::{self, Debug};
use std::task::Poll;

use super::a_star::Guide;
use super::goal::is_hopeless;
use super::{AStar, Call, Goal, Query, Until};
use crate::answer::Path;
use crate::cost::{Algorithm, CostSet};
use crate::declare::{Declaration, Moves};
use crate::drive::{Chosen, Run};
use crate::engine::{self, Status, StopIf};
use crate::error::{Outcome, SearchError, inconsistent, invalid};
use crate::limits::{Budget, Spent};
use crate::problem::{Adapter, Deadline, Problem};
use crate::space::Bounds;
use crate::store::Link;
use crate::store::route;

/// A search for a path that borrows nothing, and works only when it is told to.
///
/// It keeps `max_cost`, `max_states` and `max_memory`. The world may change between calls. A path
/// is then still legal in the world of the call that returns it, but need not be a cheapest one,
/// and `None` may be out of date.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// use std::task::Poll;
///
/// let (maze, goal) = (Grid::parse("..#.\n....")?, Pos::new(0, 3));
/// let query = Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(goal));
/// let mut job = query.heuristic(move |it| it.0.manhattan(goal)).into_job()?;
///
/// assert_eq!(job.advance(&maze, 2)?, Poll::Pending);
/// assert_eq!(job.advance(&maze, 100)?.map(|path| path.map(|it| it.cost())), Poll::Ready(Some(5)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Job<S: Moves> {
    bounds: Bounds<S>,
    max_cost: Option<S::Cost>,
    max_memory: u64,
    stage: Stage<S>,
}

enum Stage<S: Moves> {
    Searching(Box<Searching<S>>),
    Ended(Result<Option<Route<S>>, SearchError>),
    /// A move panicked, and left the search half done.
    Broken,
}

/// The states of a path, and the cost of the first.
type Route<S> = (Vec<S>, <S as Moves>::Cost);

type Shared<S, T> = Box<dyn FnMut(&S) -> T + Send + Sync>;

struct Searching<S: Moves> {
    engine: Engine<S>,
    goal: Shared<S, bool>,
    /// A budget may hold a callback that is not `Sync`, so the job keeps only its numbers.
    max_states: u64,
    max_memory: u64,
    spent: Spent,
}

#[allow(clippy::large_enum_variant)]
enum Engine<S: Moves> {
    Plain(Chosen<S, S::Cost, (), Link>),
    Guided(Run<engine::AStar<S, S::Cost>>, Shared<S, S::Cost>, Option<S::Cost>),
}

impl<'w, S: Moves + 'w, G: Goal<S> + Send + Sync + 'static> Query<'w, '_, S, G> {
    /// Turns the query into a [`Job`] that looks for a path.
    ///
    /// # Errors
    /// [`SearchError::InvalidArgument`] for `timeout`, `on_progress`, a cache or negative costs,
    /// and as for any question if a start is at fault.
    pub fn into_job(self) -> Result<Job<S>, SearchError> {
        Ok(self.job(None, None)?)
    }

    fn job(
        self,
        heuristic: Option<Shared<S, S::Cost>>,
        max_total: Option<S::Cost>,
    ) -> Outcome<Job<S>> {
        let (Query { search, mut goal }, call) = (self, Call::INTO_JOB);
        call.check::<S>()?;
        let paced = "`timeout` or `on_progress`; pass fewer expansions to `advance`";
        call.refuse(search.budget.is_timed(), paced)?;
        call.refuse(search.cache.is_some(), "a cache, since a job keeps its tables")?;

        let (declaration, starts, mut budget) = search.begin()?;
        let (bounds, max_cost) = (declaration.bounds.clone(), starts.max_cost);
        if is_hopeless(&goal, &starts.states, &declaration) {
            return Ok(Job {
                bounds,
                max_cost,
                max_memory: budget.max_memory,
                stage: Stage::Ended(Ok(None)),
            });
        }
        let mut goal: Shared<S, bool> = Box::new(move |state| goal.accepts(state));
        let problem = &Counted { declaration: &declaration, expansions: Cell::new(0) };
        let engine = if let Some(mut heuristic) = heuristic {
            let mut run = Run::new(problem);
            run.start_guided(
                problem,
                starts,
                &mut Guide(Until(&mut goal), &mut heuristic, max_total),
                &mut budget,
            )?;
            Engine::Guided(run, heuristic, max_total)
        } else {
            let mut search = Chosen::new(problem);
            search.start(problem, starts, &mut budget)?;
            Engine::Plain(search)
        };
        let (Budget { max_states, max_memory, .. }, spent) = (&budget, budget.spent());
        let searching =
            Searching { engine, goal, max_states: *max_states, max_memory: *max_memory, spent };
        Ok(Job {
            bounds,
            max_cost,
            max_memory: budget.max_memory,
            stage: Stage::Searching(Box::new(searching)),
        })
    }
}

impl<'w, S: Moves + 'w, G, H> AStar<'w, '_, S, G, H>
where
    G: Goal<S> + Send + Sync + 'static,
    H: FnMut(&S) -> S::Cost + Send + Sync + 'static,
{
    /// Like [`Query::into_job`]. The heuristic must own what it uses, as a `move` closure does.
    ///
    /// # Errors
    /// As for [`Query::into_job`].
    pub fn into_job(self) -> Result<Job<S>, SearchError> {
        self.check(Call::INTO_JOB)?;
        Ok(self.query.job(Some(Box::new(self.heuristic)), self.max_total)?)
    }
}

impl<S: Moves> Job<S> {
    /// Expands at most so many states. `Pending` says that it has expanded exactly that many.
    ///
    /// A finished job keeps its route, and replays it in the world of each call.
    ///
    /// # Errors
    /// [`SearchError::InconsistentMoves`] if this world blocks the route, and
    /// [`SearchError::InvalidArgument`] if it has other bounds. Any other error ends the job, and
    /// every later call repeats it.
    pub fn advance<'w>(
        &mut self,
        world: &'w S::World<'w>,
        expansions: u64,
    ) -> Result<Poll<Option<Path<S>>>, SearchError>
    where
        S: 'w,
    {
        let declaration = &Declaration::new(world);
        if declaration.bounds.axes() != self.bounds.axes() {
            return Err(
                invalid("this world has other bounds than the job's; start a new job").into()
            );
        }
        self.stage = match std::mem::replace(&mut self.stage, Stage::Broken) {
            Stage::Searching(mut searching) => match searching.work(declaration, expansions) {
                Ok(Poll::Pending) => Stage::Searching(searching),
                Ok(Poll::Ready(route)) => Stage::Ended(Ok(route)),
                Err(fault) => Stage::Ended(Err(fault.into())),
            },
            stage => stage,
        };
        let ending = match &self.stage {
            Stage::Searching(_) => return Ok(Poll::Pending),
            Stage::Ended(ending) => ending.as_ref().map_err(Clone::clone)?,
            Stage::Broken => return Err(invalid("this job has panicked; start a new one").into()),
        };
        let Some((route, first)) = ending else { return Ok(Poll::Ready(None)) };
        let budget = &mut Budget::unlimited();
        budget.max_memory = self.max_memory;
        let path = Path::along(declaration, route, *first, budget).and_then(|path| {
            if self.max_cost.is_some_and(|max| path.cost() > max) {
                return Err(inconsistent(format!("it now costs {}, over `max_cost`", path.cost())));
            }
            Ok(path)
        });
        let path = path.map_err(|fault| fault.in_changed_world("start a new job"))?;
        Ok(Poll::Ready(Some(path)))
    }
}

impl<S: Moves> Searching<S> {
    fn work(
        &mut self,
        declaration: &Declaration<'_, S>,
        expansions: u64,
    ) -> Outcome<Poll<Option<Route<S>>>> {
        let budget = &mut { Budget::DEFAULT };
        (budget.max_states, budget.max_memory) = (self.max_states, self.max_memory);
        budget.rewind(self.spent);
        let problem = &Counted { declaration, expansions: Cell::new(0) };
        while let fuel @ 1.. = expansions - problem.expansions.get() {
            let polled = match &mut self.engine {
                Engine::Plain(search) => {
                    search.advance(problem, &mut StopIf(&mut self.goal), budget, fuel)
                }
                Engine::Guided(run, heuristic, max_total) => run.advance(
                    problem,
                    &mut Guide(Until(&mut self.goal), heuristic, *max_total),
                    budget,
                    fuel,
                ),
            };
            match polled? {
                Status::Found(goal) => {
                    return Ok(Poll::Ready(Some(self.route_to(goal.link, budget)?)));
                }
                Status::Exhausted => return Ok(Poll::Ready(None)),
                Status::Paused => {}
            }
        }
        self.spent = budget.spent();
        Ok(Poll::Pending)
    }

    fn route_to(&self, goal: Link, budget: &mut Budget<'_>) -> Outcome<Route<S>> {
        let route = match &self.engine {
            Engine::Plain(search) => route(search.trail(), goal, S::clone, budget)?,
            Engine::Guided(run, ..) => route(&run.engine.nodes[..], goal, S::clone, budget)?,
        };
        let first = match &self.engine {
            Engine::Plain(search) => search.start_cost(&route[0]),
            Engine::Guided(run, ..) => run.start_cost(&route[0]),
        };
        Ok((route, first))
    }
}

impl<S: Moves> Debug for Job<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_finished = !matches!(self.stage, Stage::Searching(_));
        f.debug_struct("Job").field("is_finished", &is_finished).finish_non_exhaustive()
    }
}

/// A declaration that counts the states that are expanded.
struct Counted<'a, 'w, S: Moves> {
    declaration: &'a Declaration<'w, S>,
    expansions: Cell<u64>,
}

impl<'w, S: Moves> Adapter for Counted<'_, 'w, S> {
    type Inner = Declaration<'w, S>;
    type Cost = S::Cost;

    /// 0-1 BFS expands a state in two halves, which could not be counted as one.
    const COSTS: CostSet = match Declaration::<S>::COSTS {
        costs @ CostSet { algorithm: Algorithm::Bfs, .. } => costs,
        costs => CostSet { algorithm: Algorithm::Dijkstra, ..costs },
    };

    #[inline(always)]
    fn inner(&self) -> &Self::Inner {
        self.declaration
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn adapted<D: Deadline>(
        &self,
        from: &S,
        now: S::Cost,
        only: Option<S::Cost>,
        deadline: &mut D,
        visit: impl FnMut(S, S::Cost, &mut D) -> Outcome,
    ) -> Outcome {
        self.expansions.set(self.expansions.get() + 1);
        self.declaration.successors(from, now, only, deadline, visit)
    }
}
