//! The moves of a state: what generated code implements and calls, and the advice on mistakes.

mod declaration;
mod node;
mod parameters;
mod returns;
mod shift;

use std::fmt::{self, Debug};
use std::iter::FusedIterator;

pub(crate) use declaration::Declaration;
pub use declaration::Sink;
pub(crate) use node::Priced;
pub use node::{Edge, Weight};
pub use parameters::{AnyWorld, World, each, elapsed, last_each};
pub use returns::{AnyButResult, Returned, verdict};
pub(crate) use returns::{One, Pairs};
pub use shift::{OffGrid, OnGrid, OnlyField, shift};

use crate::cost::{Algorithm, Arithmetic, Cost, CostSet, Declared};
use crate::error::{Advice, Outcome, SearchError};
use crate::limits::Budget;
use crate::space::{SearchSpace, Worldless};

/// A state with moves. Implement it with `#[moves]` only.
///
/// ```
/// use search_core::prelude::*;
///
/// #[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
/// struct Floor(#[within(0..10)] i32);
///
/// #[moves(cost_type = f64)]
/// impl Floor {
///     #[step(cost = 1)]
///     fn stairs(&self, #[each([-1, 1])] by: i32) -> Self {
///         Self(self.0 + by)
///     }
///
///     #[step(cost = 2.5)]
///     fn lift(&self) -> Self {
///         Self(9)
///     }
/// }
///
/// assert_eq!(Floor::ALGORITHM, Algorithm::Dijkstra);
///
/// let steps: Vec<_> = Floor(0).neighbors().map(|step| (step.via, step.state, step.cost)).collect();
/// assert_eq!(steps, [(FloorMove::Stairs { by: 1 }, Floor(1), 1.0), (FloorMove::Lift, Floor(9), 2.5)]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no moves",
    label = "put `#[moves]` on an `impl` block of this type, and `#[step(cost = ...)]` on each move"
)]
pub trait Moves: SearchSpace {
    /// The type of costs and distances: `#[moves(cost_type = ...)]`, or `u64`.
    type Cost: Cost;

    /// The generated enum that names a move and its `#[each]` arguments.
    type Move: Clone + Debug + PartialEq;

    /// The algorithm that the declared costs call for.
    #[doc(alias = "bfs", alias = "dijkstra")]
    const ALGORITHM: Algorithm = CostSet::of::<Self::Cost>(Self::__DECLARED).algorithm;

    /// The steps from this state into valid states within bounds, in the order of declaration.
    ///
    /// `#[elapsed]` is 0.
    ///
    /// # Panics
    /// Where a search would give [`SearchError::InvalidCost`], with the same message.
    #[track_caller]
    fn neighbors(&self) -> Neighbors<Self>
    where
        Self: Worldless,
    {
        Moves::neighbors_in(self, Self::__world())
    }

    /// Like [`neighbors`](Self::neighbors), for a state that has a world.
    ///
    /// # Panics
    /// Where a search would give [`SearchError::InvalidCost`], with the same message.
    #[track_caller]
    fn neighbors_in<'w>(&self, world: &'w Self::World<'w>) -> Neighbors<Self>
    where
        Self: 'w,
    {
        match Declaration::new(world).steps(self, Self::Cost::ZERO_COST) {
            Ok(steps) => Neighbors(steps.into_iter()),
            Err(fault) => panic!("{}", SearchError::from(fault)),
        }
    }

    #[doc(hidden)]
    const __DECLARED: &'static [Declared];
    #[doc(hidden)]
    const __ON_GRID: Option<OnGrid<Self>> = None;
    #[doc(hidden)]
    const __REVERSIBLE: bool = false;
    #[doc(hidden)]
    const __TWO_WAY: bool = false;
    #[doc(hidden)]
    const __ADVICE: Advice = Advice::DECLARED;

    /// Looks for a fault that the starts can reach, and that a search might stop short of.
    #[doc(hidden)]
    #[inline(always)]
    #[allow(private_interfaces)]
    fn __check_reach<'w>(_starts: &[Self], _: &Self::World<'w>, _: &mut Budget<'_>) -> Outcome
    where
        Self: 'w,
    {
        Ok(())
    }

    /// The cheapest step to a state, where that can be found without running every move.
    #[doc(hidden)]
    fn __step_to<'w>(&self, _to: &Self, _: &Self::World<'w>) -> Option<Step<Self>>
    where
        Self: 'w,
    {
        None
    }

    #[doc(hidden)]
    fn __name(via: &Self::Move) -> &'static str;
    #[doc(hidden)]
    fn __valid<'w>(&self, world: &Self::World<'w>) -> bool
    where
        Self: 'w;
    /// Pushes the results of each move that `sink` wants into it.
    #[doc(hidden)]
    fn __expand<'w>(
        &self,
        world: &Self::World<'w>,
        now: Self::Cost,
        sink: &mut impl Sink<Self>,
    ) -> Outcome
    where
        Self: 'w;
}

/// The move with this place in a `#[moves]` block. It implements one of the two methods.
#[allow(clippy::missing_errors_doc)]
pub trait NthMove<const N: usize>: Moves {
    /// The move's name and its declared costs.
    #[doc(hidden)]
    const __COSTS: Declared;

    /// Pushes the move's results into `sink`.
    #[doc(hidden)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __run<'w>(
        &self,
        world: &Self::World<'w>,
        now: Self::Cost,
        sink: &mut impl Sink<Self>,
    ) -> Outcome
    where
        Self: 'w,
    {
        self.clone().__run_owned(world, now, sink)
    }

    /// The same for a move that takes `self` by value.
    #[doc(hidden)]
    fn __run_owned<'w>(self, _: &Self::World<'w>, _: Self::Cost, _: &mut impl Sink<Self>) -> Outcome
    where
        Self: 'w,
    {
        Ok(())
    }
}

/// Moves that were declared `reversible`.
#[diagnostic::on_unimplemented(
    message = "`bidirectional()` needs reversible moves, and those of `{Self}` are not declared so",
    label = "this would also search backward from the goal",
    note = "write `#[moves(reversible)]` if some move of the same cost undoes each move"
)]
pub trait Reversible {}

/// Moves that were declared `two_way` or `reversible`.
#[diagnostic::on_unimplemented(
    message = "this call needs moves that lead both ways, and those of `{Self}` are not declared so",
    label = "this would follow the moves backward too",
    note = "write `#[moves(two_way)]` if some move, at any cost, leads back from each move between valid states"
)]
pub trait TwoWay {}

/// One move and where it leads.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// let step = Seeker { x: 5 }.neighbors().last().expect("it has moves");
/// assert_eq!((step.via, step.state.x, step.cost), (SeekerMove::Teleport, 10, 0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step<S: Moves> {
    /// The move that was made.
    pub via: S::Move,
    /// The state after it.
    pub state: S,
    /// The cost of this move alone.
    pub cost: S::Cost,
}

/// The iterator of [`Moves::neighbors`]. It borrows neither the state nor the world.
///
/// ```
#[doc = include_str!("../doc/seeker.txt")]
/// let places: Vec<_> = Seeker { x: 5 }.neighbors().map(|step| step.state.x).collect();
/// assert_eq!(places, [4, 6, 10]);
/// ```
#[derive(Clone)]
#[must_use = "iterators do nothing unless consumed"]
pub struct Neighbors<S: Moves>(std::vec::IntoIter<Step<S>>);

impl<S: Moves> Iterator for Neighbors<S> {
    type Item = Step<S>;

    fn next(&mut self) -> Option<Step<S>> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<S: Moves> FusedIterator for Neighbors<S> {}

impl<S: Moves + Debug> Debug for Neighbors<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.as_slice()).finish()
    }
}
