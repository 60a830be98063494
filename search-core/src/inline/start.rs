//! The calls that come before the moves.

use std::fmt::{self, Debug};
use std::hash::Hash;

use super::bounds::{Encloses, Shape, Unbounded};
use super::paid::{AddsUpTo, Prefers};
use super::rules::{Closures, State, Valid};
use super::{Go, Search};
use crate::declare::Priced;
use crate::drive::Starts;
use crate::space::{Axis, SearchSpace};

/// Begins an [inline](crate::inline) search from one state.
///
/// ```
/// use search_core::*;
///
/// let search = search_from(5).within(0..=100_000).moves(|&x, go| {
///     go.pay(x - 1, true);
///     go.pay(x + 1, true);
///     go.pay(x * 2, false);
/// });
/// assert_eq!(search.algorithm(), Algorithm::ZeroOneBfs);
/// assert_eq!(search.to(17).cost()?, Some(2));
/// # Ok::<(), SearchError>(())
/// ```
pub fn search_from<T: Clone + Eq + Hash>(start: T) -> Start<T> {
    Start::new(vec![start], ())
}

/// Begins an [inline](crate::inline) search from any number of states, each at cost 0.
///
/// ```
/// let search = search_core::search_from_all([3, 10]).moves(|&x, go| go.to(x + 2));
/// assert_eq!(search.to(14).cost(), Ok(Some(2)));
/// ```
pub fn search_from_all<T: Clone + Eq + Hash>(starts: impl IntoIterator<Item = T>) -> Start<T> {
    Start::new(starts.into_iter().collect(), ())
}

/// Begins an [inline](crate::inline) search from states that each have a cost, which counts as
/// under [`Search::with_costs`](crate::Search::with_costs).
///
/// ```
/// let search = search_core::search_with_costs([(0, 0), (8, 7)]).moves(|&x, go| go.to(x + 2));
/// assert_eq!(search.to(10).cost(), Ok(Some(5)));
/// ```
pub fn search_with_costs<T: Clone + Eq + Hash, C>(
    starts: impl IntoIterator<Item = (T, C)>,
) -> Start<T, Vec<C>> {
    let (states, costs) = starts.into_iter().unzip();
    Start::new(states, costs)
}

/// An inline search that has its starts, and lacks its moves.
///
/// ```
/// let start = search_core::search_from(1).within(0..100).valid(|x| x % 7 != 0);
/// assert_eq!(start.moves(|&x, go| go.to(x + 1)).distances()?.len(), 6);
/// # Ok::<(), search_core::SearchError>(())
/// ```
#[must_use = "a search does nothing until it has its moves and is asked a question"]
#[derive(Clone)]
pub struct Start<T, C = (), K: Shape<T> = Unbounded, V = ()> {
    states: Vec<T>,
    costs: C,
    axes: K::Axes,
    valid: V,
}

impl<T, C> Start<T, C> {
    #[inline]
    fn new(states: Vec<T>, costs: C) -> Self {
        Self { states, costs, axes: [Axis::with_leaves(u64::MAX)], valid: () }
    }
}

impl<T, C, V> Start<T, C, Unbounded, V> {
    /// Bounds the states, so that they are kept in a flat table and not hashed. A move that leaves
    /// the bounds is dropped.
    ///
    /// | state | bounds |
    /// |---|---|
    /// | An integer or a `char` | `a..b`, `a..=b` or `..` |
    /// | A `usize` | Those, or `&graph` |
    /// | A [`Pos`](crate::Pos) | `&grid` |
    /// | A `bool` or a [`Direction`](crate::Direction) | `..` |
    /// | An array | The bounds of each element, [`Permutations`](crate::Permutations) or [`Distinct`](crate::Distinct) |
    /// | A tuple of 2 to 6 | A tuple of these |
    #[inline]
    pub fn within<K: Shape<T>>(self, bounds: impl Encloses<T, Shape = K>) -> Start<T, C, K, V> {
        Start { states: self.states, costs: self.costs, axes: bounds.axes(), valid: self.valid }
    }
}

impl<T, C, K: Shape<T>> Start<T, C, K> {
    /// Lets moves enter only the states that `valid` accepts. It is asked only about states within
    /// the bounds, and a start need not pass it.
    #[inline]
    pub fn valid<V: Fn(&T) -> bool>(self, valid: V) -> Start<T, C, K, (V,)> {
        Start { states: self.states, costs: self.costs, axes: self.axes, valid: (valid,) }
    }
}

impl<T: Clone + Eq + Hash, C, K: Shape<T>, V: Valid<T>> Start<T, C, K, V> {
    /// Gives the search its moves: a closure that tells [`Go`] where they lead from a state.
    #[inline]
    pub fn moves<W, F>(
        self,
        moves: F,
    ) -> Search<Closures<T, K, V, W, F, impl Prefers<i32> + Clone + use<T, C, K, V, W, F>>>
    where
        F: Fn(&T, &mut Go<'_, T, W>),
        W: Priced,
        C: StartCosts<W>,
    {
        let starts = self.costs.of(self.states.into_iter().map(State::new).collect());
        Search::new(starts, Closures::new(self.axes, self.valid, moves))
    }
}

impl<T: Debug, C, K: Shape<T>, V> Debug for Start<T, C, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Start").field("states", &self.states).finish_non_exhaustive()
    }
}

/// The costs of the starts under moves that pay `W`, or `()` if they have none.
#[allow(private_interfaces)]
pub trait StartCosts<W: Priced> {
    fn of<S: SearchSpace>(self, states: Vec<S>) -> Starts<S, W::PathCost>;
}

#[allow(private_interfaces)]
impl<W: Priced> StartCosts<W> for () {
    #[inline]
    fn of<S: SearchSpace>(self, states: Vec<S>) -> Starts<S, W::PathCost> {
        Starts::new(states)
    }
}

#[allow(private_interfaces)]
impl<W: AddsUpTo<C>, C> StartCosts<W> for Vec<C> {
    fn of<S: SearchSpace>(self, states: Vec<S>) -> Starts<S, W::PathCost> {
        Starts::priced(states.into_iter().zip(self.into_iter().map(W::start_cost)), None)
    }
}
