//! The starts and limits of a search, and the questions that have no goal.

use std::fmt::{self, Debug};
use std::ops::ControlFlow;
use std::time::Duration;

use super::refuse::{Call, has_negative_costs};
use super::{NearestFirst, Query, To, Until};
use crate::answer::{Distances, Path, PathTree};
use crate::cost::{Arithmetic, Keyed};
use crate::declare::{Declaration, Moves, Weight};
use crate::drive::{Chosen, Starts, links_of, settle_all, tiny};
use crate::engine::StopAlways;
use crate::error::{Outcome, SearchError, inconsistent, invalid};
use crate::limits::{Budget, Progress};
use crate::problem::Problem;
use crate::solve::negative;
use crate::space::{SearchSpace, Worldless};
use crate::world::graph::{Graph, Node};

/// Gives every state `search()` and `search_in(&world)`.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let (maze, goal) = (Grid::parse("..#.\n....")?, Pos::new(0, 3));
/// let query = Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(goal));
/// assert_eq!(query.cost()?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Searchable: SearchSpace {
    /// Begins a search from this state.
    fn search<'w, 'r>(&self) -> Search<'w, 'r, Self>
    where
        Self: Moves + Worldless + 'w,
    {
        Search::new([self.clone()])
    }

    /// Begins a search from this state, in its world.
    fn search_in<'w, 'r>(&self, world: &'w Self::World<'w>) -> Search<'w, 'r, Self>
    where
        Self: Moves + 'w,
    {
        Search::new_in([self.clone()], world)
    }
}

impl<S: SearchSpace> Searchable for S {}

impl<W> Graph<W> {
    /// Begins a search from the node with this index.
    pub fn search<'r>(&self, index: usize) -> Search<'_, 'r, Node<W>>
    where
        W: Weight,
    {
        Search::new_in([self.node(index)], self)
    }
}

/// A search that has its starts. Give it limits, then ask it one question.
///
/// It borrows the world for `'w`, and what it needs only while it runs for `'r`.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// let search = Seeker { x: 5 }.search().max_cost(10).max_states(1_000_000).max_memory(64 << 20);
/// assert_eq!(search.to(Seeker { x: 17 }).cost()?, Some(2));
/// # Ok::<(), SearchError>(())
/// ```
#[must_use = "a search does nothing until it is asked a question"]
pub struct Search<'w, 'r, S: Moves + 'w> {
    pub(super) starts: Starts<S, S::Cost>,
    world: &'w S::World<'w>,
    pub(super) budget: Budget<'r>,
    pub(super) cache: Option<super::cache::SharedRuns<S>>,
}

impl<'w, 'r, S: Moves + 'w> Search<'w, 'r, S> {
    /// Begins a search from any number of starts, each at cost 0.
    ///
    /// ```
    #[doc = include_str!("../doc/seeker.txt")]
    /// let starts = [Seeker { x: 5 }, Seeker { x: 9 }];
    /// assert_eq!(Search::new(starts).to(Seeker { x: 17 }).cost()?, Some(1));
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn new(starts: impl IntoIterator<Item = S>) -> Self
    where
        S: Worldless,
    {
        Self::new_in(starts, S::__world())
    }

    /// Begins a search from any number of starts, in their world.
    ///
    /// ```
    #[doc = include_str!("../doc/walker.txt")]
    /// let maze = Grid::parse("..#.\n....")?;
    /// let (left, right) = (Walker(Pos::new(0, 0)), Walker(Pos::new(0, 3)));
    /// assert_eq!(left.search_in(&maze).to(right).cost()?, Some(5));
    ///
    /// let to_nearer_corner = Search::new_in([left, right], &maze).distances()?;
    /// assert_eq!(to_nearer_corner.get(&Walker(Pos::new(1, 2))), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new_in(starts: impl IntoIterator<Item = S>, world: &'w S::World<'w>) -> Self {
        Self::of(Starts::new(starts.into_iter().collect()), world, Budget::DEFAULT)
    }

    #[inline]
    pub(crate) fn of(
        starts: Starts<S, S::Cost>,
        world: &'w S::World<'w>,
        budget: Budget<'r>,
    ) -> Self {
        Self { starts, world, budget, cache: None }
    }

    /// Begins a search from starts that each have a cost.
    ///
    /// That cost counts in distances, paths, `#[elapsed]` and `max_cost`. The cheapest of a
    /// repeated start counts, and a start that a move reaches more cheaply is an ordinary state.
    /// Under `i64` a cost may be negative. A float that is negative or not finite gives
    /// [`SearchError::InvalidArgument`].
    ///
    /// ```
    #[doc = include_str!("../doc/seeker.txt")]
    /// let starts = [(Seeker { x: 5 }, 0), (Seeker { x: 17 }, 10)];
    /// assert_eq!(Search::with_costs(starts).to(Seeker { x: 17 }).cost()?, Some(2));
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn with_costs(starts: impl IntoIterator<Item = (S, S::Cost)>) -> Self
    where
        S: Worldless,
    {
        Self::with_costs_in(starts, S::__world())
    }

    /// Like [`with_costs`](Self::with_costs), for states that have a world.
    pub fn with_costs_in(
        starts: impl IntoIterator<Item = (S, S::Cost)>,
        world: &'w S::World<'w>,
    ) -> Self {
        Self::of(Starts::priced(starts, None), world, Budget::DEFAULT)
    }

    /// Makes states that cost more than `cost` unreachable.
    ///
    /// A float that is negative or NaN gives [`SearchError::InvalidArgument`], as does any limit
    /// where a move may have a negative cost.
    pub fn max_cost(mut self, cost: S::Cost) -> Self {
        self.starts.max_cost = Some(cost);
        self
    }

    /// Gives [`SearchError::StateLimit`] once more than `states` are discovered.
    ///
    /// How many are discovered by the time a goal is found differs between engines.
    pub fn max_states(mut self, states: u64) -> Self {
        self.budget.max_states = states;
        self
    }

    /// Gives [`SearchError::MemoryLimit`] once tables, queues and a path need more than `bytes`.
    ///
    /// The default is 4 GiB. What a state owns on the heap is not counted.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.budget.max_memory = bytes;
        self
    }

    /// Gives [`SearchError::TimedOut`] once this long has passed since the question was asked.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.budget.watch().timeout = Some(timeout);
        self
    }

    /// Calls `f` as the search begins, a few times a second after that, and whenever its
    /// [`strategy`](Progress::strategy) changes. `Break` gives [`SearchError::Cancelled`].
    ///
    /// ```
    #[doc = include_str!("../doc/seeker.txt")]
    /// use std::{ops::ControlFlow, time::Duration};
    ///
    /// let search = Seeker { x: 5 }.search().timeout(Duration::from_secs(60)).on_progress(|so_far| {
    ///     eprintln!("{} states up to cost {} in {:?}", so_far.states, so_far.cost, so_far.elapsed);
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(search.distances()?.len(), 100_001);
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn on_progress(mut self, f: impl FnMut(&Progress) -> ControlFlow<()> + Send + 'r) -> Self {
        self.budget.watch().on_progress = Some(Box::new(f));
        self
    }

    /// The least cost of every reachable state.
    ///
    /// ```
    #[doc = include_str!("../doc/seeker.txt")]
    /// let distances = Seeker { x: 5 }.search().distances()?;
    /// assert_eq!(distances.get(&Seeker { x: 17 }), Some(2));
    /// assert_eq!(distances.len(), 100_001);
    /// assert_eq!(distances.iter().filter(|(_, cost)| *cost == 0).count(), 15);
    /// # Ok::<(), SearchError>(())
    /// ```
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn distances(self) -> Result<Distances<S>, SearchError> {
        let (problem, starts, mut budget) = self.begin()?;
        let table = if const { has_negative_costs::<S>() } {
            negative::everywhere::<_, _, ()>(&problem, starts, &mut budget)?.0
        } else if const { tiny::may_suit::<Declaration<S>>() }
            && tiny::suits(&problem, &starts, &budget)
        {
            tiny::distances(&problem, &starts, &mut budget)?
        } else {
            let mut search = Chosen::new(&problem);
            search.start(&problem, starts, &mut budget)?;
            search.finish(&problem, &mut StopAlways::<false>, &mut budget)?;
            search.take_table()
        };
        Ok(Distances { bounds: problem.bounds, table, len: budget.states() as usize })
    }

    /// A cheapest path to every reachable state, from one search.
    ///
    /// ```
    #[doc = include_str!("../doc/seeker.txt")]
    /// let tree = Seeker { x: 5 }.search().path_tree()?;
    /// assert_eq!(tree.cost(&Seeker { x: 20 }), Some(0));
    /// assert_eq!(tree.path_to(&Seeker { x: 20 })?.map(|path| path.len()), Some(2));
    /// # Ok::<(), SearchError>(())
    /// ```
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn path_tree(self) -> Result<PathTree<'w, S>, SearchError> {
        let (problem, starts, mut budget) = self.begin()?;
        if const { has_negative_costs::<S>() } {
            let (costs, trail) = negative::everywhere(&problem, starts, &mut budget)?;
            let links = links_of(&problem, &trail, &mut budget)?;
            return Ok(PathTree { problem, costs, links, trail });
        }
        let (costs, trail) = settle_all(&problem, starts, &mut budget)?;
        let links = links_of(&problem, &trail, &mut budget)?;
        Ok(PathTree { problem, costs, links, trail })
    }

    /// Each reachable state once, with its cost, cheapest first. The search goes only as far as
    /// the iterator is consumed, and an error is its last item.
    ///
    /// ```
    #[doc = include_str!("../doc/seeker.txt")]
    /// let mut nearest = Seeker { x: 5 }.search().nearest_first();
    /// assert_eq!(nearest.next().transpose()?, Some((Seeker { x: 5 }, 0)));
    /// assert_eq!(nearest.next().transpose()?, Some((Seeker { x: 10 }, 0)));
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn nearest_first(self) -> NearestFirst<'w, 'r, S> {
        NearestFirst::new(self)
    }

    /// A cycle of negative cost that the starts reach. It ends where it starts, and its cost is
    /// the sum of its steps. It is `None` at once if no move may have a negative cost.
    ///
    /// ```
    /// use search_core::Graph;
    ///
    /// let graph = Graph::directed(3, [(0, 1, 4_i64), (1, 2, 2), (2, 1, -3)])?;
    /// let cycle = graph.search(0).negative_cycle()?.expect("1 and 2 form one");
    /// assert_eq!((cycle.cost(), cycle.len(), cycle.start()), (-1, 2, cycle.end()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the search meets a limit or a fault in the declaration; see [`SearchError`].
    pub fn negative_cycle(self) -> Result<Option<Path<S>>, SearchError> {
        let (problem, starts, mut budget) = self.begin()?;
        if const { !has_negative_costs::<S>() } {
            return Ok(None);
        }
        let Some(cycle) = negative::cycle(&problem, starts, &mut budget)? else { return Ok(None) };
        let path = Path::along(&problem, &cycle, S::Cost::ZERO_COST, &mut budget)?;
        if path.cost() >= S::Cost::ZERO_COST {
            return Err(inconsistent("the cycle is no longer negative".into()).into());
        }
        Ok(Some(path))
    }

    /// Makes one state the goal.
    pub fn to(self, goal: S) -> Query<'w, 'r, S, To<S>> {
        Query { search: self, goal: To(goal) }
    }

    /// Makes every state that `goal` accepts a goal.
    pub fn until<F: FnMut(&S) -> bool>(self, goal: F) -> Query<'w, 'r, S, Until<F>> {
        Query { search: self, goal: Until(goal) }
    }

    /// Checks the limits and the starts, evaluates the bounds and starts the clock.
    #[inline(always)]
    pub(super) fn begin(self) -> Outcome<Begun<'w, 'r, S>> {
        let Self { mut starts, world, mut budget, .. } = self;
        if const { has_negative_costs::<S>() } {
            if Declaration::<S>::COSTS.timed {
                Call::ELAPSED.check::<S>()?;
            } else if starts.max_cost.is_some() {
                Call::MAX_COST.check::<S>()?;
            }
        }
        if let Some(max) = starts.max_cost {
            let nonsense =
                || format!("`max_cost({max})` admits no path; pass a limit of 0 or more");
            let max = max.checked_cost().ok_or_else(|| invalid(nonsense()))?;
            starts.max_cost = (max.to_key() <= S::Cost::MAX_KEY).then_some(max);
        }
        let problem = Declaration::new(world);
        budget.check_time()?;
        starts
            .states
            .iter()
            .try_for_each(|start| problem.bounds.check_start(start))
            .map_err(|fault| fault.advising(&S::__ADVICE))?;
        S::__check_reach(&starts.states, world, &mut budget)?;
        if starts.max_cost.is_some_and(|max| max < S::Cost::ZERO_COST) && starts.costs.is_empty() {
            starts.states.clear();
        }
        if let Some(pricing) = &starts.pricing {
            (pricing.check)(&mut starts)?;
        }
        Ok((problem, starts, budget))
    }
}

/// What a question is answered with.
pub(super) type Begun<'w, 'r, S> = (Declaration<'w, S>, Starts<S, <S as Moves>::Cost>, Budget<'r>);

impl<S: Moves + Debug> Debug for Search<'_, '_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("starts", &self.starts.states).finish_non_exhaustive()
    }
}
