//! A path that leads as near to a goal as the search could get.

use super::a_star::Guide;
use super::{AStar, Call, Goal, Query, Until};
use crate::answer::Path;
use crate::declare::Moves;
use crate::engine::checked;
use crate::error::SearchError;
use crate::limits::Budget;

/// The answer of [`AStar::path_or_closest`].
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let (maze, click) = (Grid::parse("...#")?, Pos::new(0, 3));
/// let query = Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(click));
/// let attempt = query.heuristic(|it| it.0.manhattan(click)).path_or_closest()?.expect("a start");
/// assert_eq!(attempt.path.end().0, Pos::new(0, 2));
/// assert_eq!((attempt.arrived, attempt.stopped_by), (false, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt<S: Moves> {
    /// The path to a goal, or else to the state with the least estimate.
    pub path: Path<S>,
    /// Whether the path ends at a goal.
    pub arrived: bool,
    /// The limit that ended the search before it had tried everything, if one did.
    pub stopped_by: Option<SearchError>,
}

impl<'w, S: Moves + 'w, G: Goal<S>, H: FnMut(&S) -> S::Cost> AStar<'w, '_, S, G, H> {
    /// Like [`path`](Self::path), but where no goal is reached it leads as near to one as it can.
    ///
    /// It then ends at the start or expanded state with the least estimate, and of those the
    /// cheapest. The goal may be a wall. `max_states`, `max_memory`, `timeout` and cancelling give
    /// such a path too. It is `None` only if no start is within `max_cost`.
    ///
    /// # Errors
    /// If the search meets a fault in the declaration; see [`SearchError`].
    pub fn path_or_closest(self) -> Result<Option<Attempt<S>>, SearchError> {
        self.check(Call::PATH_OR_CLOSEST)?;
        let AStar { query: Query { search, mut goal }, mut heuristic, max_total } = self;
        // A test, unlike a state, is never known to be hopeless.
        let query = Query { search, goal: Until(|state: &S| goal.accepts(state)) };
        query.ask_of(
            |runs| &mut runs.guided,
            |run, problem, starts, goal, budget| {
                let mut start = None;
                for (place, state) in starts.states.iter().enumerate() {
                    let rank = (checked(heuristic(state))?, starts.cost(place));
                    if start.as_ref().is_none_or(|(best, _)| rank < *best) {
                        start = Some((rank, state.clone()));
                    }
                }
                let Some((mut rank, start)) = start else { return Ok(None) };

                let guide = &mut Guide(goal, heuristic, max_total);
                let ending = run.start_guided(problem, starts, guide, budget);
                let ending = ending.and_then(|()| run.next_goal(problem, guide, budget));
                let (nodes, arrived) = (&run.engine.nodes[..], run.engine.is_at_goal);
                let stopped_by = match ending.map_err(SearchError::from) {
                    Err(error) if !is_limit(&error) => return Err(error.into()),
                    ending => ending.err().filter(|_| !arrived),
                };
                let mut end = arrived.then_some(run.engine.last.0);
                for (link, node) in (0..).zip(nodes).filter(|_| !arrived) {
                    if node.is_settled && (node.estimate, node.cost) < rank {
                        (rank, end) = ((node.estimate, node.cost), Some(link));
                    }
                }
                let path = match end {
                    Some(link) => {
                        // A search that has used up its memory still owes a path.
                        let (end, budget) =
                            ((nodes, link, nodes[link as usize].cost), &mut Budget::unlimited());
                        Path::traced(problem, end, |start| run.start_cost(start), true, budget)?
                    }
                    None => Path::new(start, Vec::new(), rank.1),
                };
                Ok(Some(Attempt { path, arrived, stopped_by }))
            },
        )
    }
}

fn is_limit(error: &SearchError) -> bool {
    use SearchError::{Cancelled, MemoryLimit, StateLimit, TimedOut};
    matches!(error, StateLimit { .. } | MemoryLimit { .. } | TimedOut { .. } | Cancelled { .. })
}
