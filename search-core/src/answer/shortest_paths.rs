//! Every cheapest path, as the graph of the moves that lie on one.

use std::fmt::{self, Debug};

use super::Path;
use super::path::inconsistent;
use crate::budget::Budget;
use crate::cost::Arithmetic;
use crate::declare::{Declaration, Moves, Step};
use crate::error::{Fault, Outcome, SearchError};
use crate::problem::Deadline;
use crate::run::Routes;

/// Every cheapest path to a goal. Two moves between the same states make two paths.
///
/// A path reaches each of its states at that state's least cost, enters no start, makes no move
/// that changes nothing, and ends at its first goal.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let maze = Grid::parse("...\n.#.\n...")?;
/// let query = Walker(Pos::new(0, 0)).search_in(&maze).to(Walker(Pos::new(2, 2)));
/// let paths = query.shortest_paths()?.expect("reachable");
/// assert_eq!((paths.cost(), paths.count()?, paths.count_mod(2)?), (4, 2, 0));
/// assert_eq!((paths.states().count(), paths.edges().count()), (8, 8));
/// assert!(paths.iter().all(|path| path.len() == 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ShortestPaths<S: Moves> {
    cost: S::Cost,
    /// Each state, and where its edges end in `edges`. A goal has no edges.
    nodes: Vec<(S, u32)>,
    edges: Vec<Edge<S>>,
    /// The nodes, each before all that it leads to. Empty where they are in such an order already.
    order: Vec<u32>,
    /// In the order in which they were given.
    starts: Vec<u32>,
}

#[derive(Clone)]
struct Edge<S: Moves> {
    via: S::Move,
    to: u32,
    cost: S::Cost,
}

impl<S: Moves> ShortestPaths<S> {
    /// The cost of each path.
    #[must_use]
    pub fn cost(&self) -> S::Cost {
        self.cost
    }

    /// How many paths there are, counted without listing them.
    ///
    /// # Errors
    /// [`SearchError::CountOverflow`], if a `u128` cannot hold the number.
    pub fn count(&self) -> Result<u128, SearchError> {
        self.sum(u128::checked_add).ok_or(SearchError::CountOverflow {})
    }

    /// How many paths there are, modulo `modulus`.
    ///
    /// # Errors
    /// [`SearchError::InvalidArgument`], if `modulus` is 0.
    pub fn count_mod(&self, modulus: u64) -> Result<u64, SearchError> {
        let modulus = u128::from(modulus);
        let count = self.sum(|a, b| (a + b).checked_rem(modulus));
        count.map(|count| count as u64).ok_or_else(|| SearchError::InvalidArgument {
            reason: "`count_mod(0)` has no answer; pass a modulus of 1 or more".into(),
        })
    }

    /// Counts the paths from each node to a goal, last node first.
    fn sum(&self, add: impl Fn(u128, u128) -> Option<u128>) -> Option<u128> {
        let mut paths = vec![0; self.nodes.len()];
        for node in self.sorted().rev() {
            paths[node as usize] = match self.edges_from(node) {
                [] => 1,
                edges => edges.iter().try_fold(0, |sum, edge| add(sum, paths[edge.to as usize]))?,
            };
        }
        self.starts.iter().try_fold(0, |sum, &start| add(sum, paths[start as usize]))
    }

    /// The nodes, each before all that it leads to.
    fn sorted(&self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + '_ {
        (0..self.nodes.len() as u32).map(|at| self.order.get(at as usize).copied().unwrap_or(at))
    }

    fn state(&self, node: u32) -> &S {
        &self.nodes[node as usize].0
    }

    #[inline]
    fn edges_from(&self, node: u32) -> &[Edge<S>] {
        let first = node.checked_sub(1).map_or(0, |before| self.nodes[before as usize].1);
        &self.edges[first as usize..self.nodes[node as usize].1 as usize]
    }

    /// Each state that lies on any of the paths, once.
    #[must_use]
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> {
        self.sorted().map(|node| self.state(node))
    }

    /// Each step that lies on any of the paths, once, with the state that it leaves.
    pub fn edges(&self) -> impl Iterator<Item = (&S, Step<S>)> {
        self.sorted().flat_map(move |node| {
            self.edges_from(node).iter().map(move |edge| (self.state(node), self.step(edge)))
        })
    }

    /// Sums up all the paths in one value, in time linear in their edges.
    ///
    /// `start` gives the value of a path without steps, and `step` that of a path that takes one
    /// more. `merge` joins the values of paths that meet in a state, and at last those of the
    /// goals.
    ///
    /// ```
    #[doc = include_str!("../doc/seeker.txt")]
    /// let paths = Seeker { x: 1 }.search().to(Seeker { x: 9 }).shortest_paths()?.expect("a way");
    /// let fewest_moves = paths.fold(|_| 0, |moves, _| moves + 1, usize::min);
    /// assert_eq!(fewest_moves, 4);
    /// # Ok::<(), SearchError>(())
    /// ```
    #[allow(clippy::missing_panics_doc)]
    pub fn fold<T>(
        &self,
        mut start: impl FnMut(&S) -> T,
        mut step: impl FnMut(&T, &Step<S>) -> T,
        mut merge: impl FnMut(T, T) -> T,
    ) -> T {
        let mut add = |sum: &mut Option<T>, value| {
            *sum = Some(if let Some(earlier) = sum.take() { merge(earlier, value) } else { value });
        };
        let (mut values, mut total) = (self.nodes.iter().map(|_| None).collect::<Vec<_>>(), None);
        for &node in &self.starts {
            values[node as usize] = Some(start(self.state(node)));
        }
        for node in self.sorted() {
            let Some(value) = values[node as usize].take() else { continue };
            for edge in self.edges_from(node) {
                add(&mut values[edge.to as usize], step(&value, &self.step(edge)));
            }
            if self.edges_from(node).is_empty() {
                add(&mut total, value);
            }
        }
        total.expect("there is at least one path")
    }

    fn step(&self, edge: &Edge<S>) -> Step<S> {
        Step { via: edge.via.clone(), state: self.state(edge.to).clone(), cost: edge.cost }
    }

    /// Each path, built when it is asked for. They come in the order of the starts and then of the
    /// declared moves, so the first is the least in that order.
    pub fn iter(&self) -> impl Iterator<Item = Path<S>> + '_ {
        self.starts.iter().flat_map(move |&start| {
            // The last path: for each step, the edge taken and those yet to be tried.
            let mut taken: Option<Vec<&[Edge<S>]>> = None;
            std::iter::from_fn(move || {
                let taken = match &mut taken {
                    Some(taken) => {
                        while taken.pop_if(|edges| edges.len() == 1).is_some() {}
                        taken.last_mut()?.split_off_first();
                        taken
                    }
                    first @ None => first.insert(Vec::new()),
                };
                Some(self.complete(start, taken))
            })
        })
    }

    /// Follows first edges from the end of `taken` to a goal.
    fn complete<'a>(&'a self, start: u32, taken: &mut Vec<&'a [Edge<S>]>) -> Path<S> {
        let mut node = taken.last().map_or(start, |edges| edges[0].to);
        while let edges @ [first, ..] = self.edges_from(node) {
            taken.push(edges);
            node = first.to;
        }
        let steps = taken.iter().map(|edges| self.step(&edges[0]));
        Path::new(self.state(start).clone(), steps.collect(), self.cost)
    }

    /// Runs the moves of the states on the routes again, this time to learn their names.
    pub(crate) fn new(
        problem: &Declaration<'_, S>,
        routes: &Routes<S, S::Cost>,
        starts: &[S],
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let (bounds, mut is_sorted) = (&problem.bounds, true);
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        budget.reserve(&mut nodes, routes.stops.len())?;
        budget.reserve(&mut edges, routes.stops.len())?;
        for (from, stop) in (0..).zip(&routes.stops) {
            let (state, now, known) = (routes.state(stop), stop.cost, edges.len());
            if !stop.is_goal {
                problem.moves(
                    state,
                    now,
                    None,
                    budget,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |next, cost, via, budget| {
                        let to = now
                            .add_cost(cost)
                            .and_then(|it| routes.place_entered(bounds, &next, it));
                        let Some(to) = to.filter(|&to| to != from) else { return Ok(()) };
                        is_sorted &= from < to;
                        budget.push(&mut edges, Edge { via: via(), to, cost })
                    },
                )?;
                if edges.len() == known {
                    return Err(vanished_move());
                }
            }
            nodes.push((state.clone(), edges.len() as u32));
            budget.tick()?;
        }
        let mut seen = std::collections::HashSet::new();
        let starts = starts.iter().filter_map(|start| routes.place_of_start(bounds, start));
        let starts = starts.filter(|&start| seen.insert(start)).collect();
        let mut paths = Self { cost: routes.cost, nodes, edges, order: Vec::new(), starts };
        // Only a free move can lead to a state that was settled earlier.
        if !is_sorted {
            paths.order = paths.sort(budget)?;
        }
        Ok(paths)
    }

    /// Kahn's topological sort. What it cannot place lies on or behind a cycle.
    fn sort(&self, budget: &mut Budget<'_>) -> Outcome<Vec<u32>> {
        let mut waiting = budget.zeroed(0_u32, self.nodes.len())?;
        for edge in &self.edges {
            waiting[edge.to as usize] += 1;
        }
        let (mut order, mut placed) = (budget.copy(&self.starts)?, 0);
        budget.reserve(&mut order, self.nodes.len())?;
        while let Some(&node) = order.get(placed) {
            placed += 1;
            for edge in self.edges_from(node) {
                waiting[edge.to as usize] -= 1;
                if waiting[edge.to as usize] == 0 {
                    order.push(edge.to);
                }
            }
            budget.tick()?;
        }
        if order.len() == self.nodes.len() {
            return Ok(order);
        }
        Err(match self.move_on_cycle(&waiting) {
            Some(via) => SearchError::ZeroCostCycle { name: S::__name(via) }.into(),
            None => vanished_move(),
        })
    }

    /// Walks backward among the unplaced nodes for as many steps as there are nodes.
    fn move_on_cycle(&self, waiting: &[u32]) -> Option<&S::Move> {
        let mut entered_by = vec![None; self.nodes.len()];
        for from in (0..waiting.len()).filter(|&from| waiting[from] > 0) {
            for edge in self.edges_from(from as u32) {
                entered_by[edge.to as usize] = Some((from, &edge.via));
            }
        }
        let first = entered_by.iter().copied().flatten().next();
        let mut walk = std::iter::successors(first, |&(from, _)| entered_by[from]);
        walk.nth(self.nodes.len()).map(|(_, via)| via)
    }
}

fn vanished_move() -> Fault {
    inconsistent("a move that the search made is gone".into())
}

impl<S: Moves> Debug for ShortestPaths<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths")
            .field("cost", &self.cost())
            .field("states", &self.nodes.len())
            .finish_non_exhaustive()
    }
}
