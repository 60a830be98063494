//! Every cheapest path, as the graph of the moves that lie on one.

use std::fmt::{self, Debug};
use std::ops::Range;

use super::Path;
use crate::cost::Keyed;
use crate::declare::{Moves, Step};
use crate::error::{SearchError, invalid};
use crate::solve::{Edge, Modulo, PathGraph, Tally};

/// Every cheapest path to a goal. Two moves between the same states make two paths.
///
/// A path reaches each of its states at that state's least cost, enters no start, makes no move
/// that changes nothing, and ends at its first goal. Under `#[elapsed]`, that leaves out a
/// path that is late at some state and catches up by waiting less.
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
pub struct ShortestPaths<S: Moves>(pub(crate) PathGraph<S>);

impl<S: Moves> ShortestPaths<S> {
    /// The cost of each path.
    #[must_use]
    pub fn cost(&self) -> S::Cost {
        S::Cost::from_key(self.0.cost)
    }

    /// How many paths there are, counted without listing them.
    ///
    /// # Errors
    /// [`SearchError::CountOverflow`], if a `u128` cannot hold the number.
    pub fn count(&self) -> Result<u128, SearchError> {
        // Narrow sums are quicker, and most counts fit them.
        let narrow = self.sum(u64::checked_add).map(u128::from);
        narrow.or_else(|| self.sum(u128::checked_add)).ok_or(SearchError::CountOverflow {})
    }

    /// How many paths there are, modulo `modulus`.
    ///
    /// # Errors
    /// [`SearchError::InvalidArgument`], if `modulus` is 0.
    pub fn count_mod(&self, modulus: u64) -> Result<u64, SearchError> {
        if modulus == 0 {
            return Err(invalid("`count_mod(0)` has no answer; pass a modulus of 1 or more").into());
        }
        Ok(self.sum(|sum, term| Some(Modulo(modulus).add(sum, term))).unwrap_or_default())
    }

    /// Counts the paths from each node to a goal, last node first.
    fn sum<T: Copy + From<u8>>(&self, add: impl Fn(T, T) -> Option<T>) -> Option<T> {
        let (graph, zero) = (&self.0, T::from(0));
        let mut paths = vec![zero; graph.nodes.len()];
        for node in graph.sorted().rev() {
            paths[node as usize] = match &graph.edges[graph.span(node)] {
                [] => T::from(1),
                edges => edges.iter().try_fold(zero, |sum, it| add(sum, paths[it.to as usize]))?,
            };
        }
        graph.starts.iter().try_fold(zero, |sum, &start| add(sum, paths[start as usize]))
    }

    /// Each state that lies on any of the paths, once.
    #[must_use]
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> {
        self.0.sorted().map(|node| self.0.state(node))
    }

    /// Each step that lies on any of the paths, once, with the state that it leaves.
    pub fn edges(&self) -> impl Iterator<Item = (&S, Step<S>)> {
        self.0.sorted().flat_map(move |node| {
            self.0.span(node).map(move |edge| (self.0.state(node), self.step(edge)))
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
        let (mut values, mut total) = (self.0.nodes.iter().map(|_| None).collect::<Vec<_>>(), None);
        for &node in &self.0.starts {
            values[node as usize] = Some(start(self.0.state(node)));
        }
        for node in self.0.sorted() {
            let Some(value) = values[node as usize].take() else { continue };
            for edge in self.0.span(node) {
                add(&mut values[self.0.edges[edge].to as usize], step(&value, &self.step(edge)));
            }
            if self.0.span(node).is_empty() {
                add(&mut total, value);
            }
        }
        total.expect("there is at least one path")
    }

    fn step(&self, edge: usize) -> Step<S> {
        let (graph, Edge { via, to }) = (&self.0, &self.0.edges[edge]);
        Step { via: via.clone(), state: graph.state(*to).clone(), cost: graph.cost_of(edge) }
    }

    /// Each path, built when it is asked for. They come in the order of the starts and then of the
    /// declared moves, so the first is the least in that order.
    pub fn iter(&self) -> impl Iterator<Item = Path<S>> + '_ {
        self.0.starts.iter().flat_map(move |&start| {
            // The last path: for each step, the edge taken and those yet to be tried.
            let mut taken: Option<Vec<Range<usize>>> = None;
            std::iter::from_fn(move || {
                let taken = match &mut taken {
                    Some(taken) => {
                        while taken.pop_if(|edges| edges.len() == 1).is_some() {}
                        taken.last_mut()?.start += 1;
                        taken
                    }
                    first @ None => first.insert(Vec::new()),
                };
                Some(self.complete(start, taken))
            })
        })
    }

    /// Follows first edges from the end of `taken` to a goal.
    fn complete(&self, start: u32, taken: &mut Vec<Range<usize>>) -> Path<S> {
        let head = |edges: &Range<usize>| self.0.edges[edges.start].to;
        loop {
            let edges = self.0.span(taken.last().map_or(start, head));
            if edges.is_empty() {
                break;
            }
            taken.push(edges);
        }
        let steps = taken.iter().map(|edges| self.step(edges.start));
        Path::new(self.0.state(start).clone(), steps.collect(), self.cost())
    }
}

impl<S: Moves> Debug for ShortestPaths<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShortestPaths")
            .field("cost", &self.cost())
            .field("states", &self.0.nodes.len())
            .finish_non_exhaustive()
    }
}
