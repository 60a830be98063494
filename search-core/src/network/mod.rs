//! Prepared networks: a contraction hierarchy, with landmarks for what does not contract.

mod capped;
mod components;
mod contraction;
mod hierarchy;
mod labels;
mod landmarks;
mod numbering;
mod pending;
mod prepared;
mod remaining;
mod router;
mod witness;

use std::fmt::{self, Debug};

use capped::Capped;
pub(crate) use contraction::WORK_PER_ITEM;
use prepared::Prepared;
pub use router::Router;

use crate::adapter::Explored;
use crate::cost::{Arithmetic, Cost};
use crate::declare::Moves;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::space::Bounds;
use crate::store::Index;
use crate::store::{Arc, Arcs};

/// A cost of any type. One type for all lets the hierarchy be compiled once.
type Length = f64;

/// Whole numbers up to here are exact as lengths, and so is the sum of any four.
const MOST_EXACT: Length = (1_u64 << 51) as Length;
/// No vertex.
const NONE: u32 = u32::MAX;
/// The direction of the moves, and its opposite.
const FORWARD: usize = 0;
const BACKWARD: usize = 1;

/// A world that has been prepared for many trips, by [`Search::prepare`](crate::Search::prepare).
///
/// It borrows nothing. Threads can share it, each with a [`Router`] of its own.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let maze = Grid::parse("..#.\n....")?;
/// let (left, right) = (Walker(Pos::new(0, 0)), Walker(Pos::new(0, 3)));
/// let network = left.search_in(&maze).prepare()?;
/// assert_eq!(network.len(), 7);
/// assert_eq!(network.router().cost(&right, &left)?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Network<S: Moves> {
    bounds: Bounds<S>,
    /// A state's vertex is its place here.
    states: Vec<S>,
    index: Index<S>,
    prepared: Prepared,
    capped: Option<Capped<S::Cost>>,
}

impl<S: Moves> Network<S> {
    /// How many states the starts reach, themselves included.
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// Whether there were no starts.
    pub fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    /// Makes the scratch space for one thread's trips, which takes 24 bytes a state.
    pub fn router(&self) -> Router<'_, S> {
        Router::new(self)
    }

    pub(crate) fn new(
        bounds: Bounds<S>,
        explored: Explored<S, S::Cost>,
        work_per_item: u64,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let Explored { states, index, arcs, .. } = explored;
        index.free(budget);
        let is_whole = S::Cost::WHOLE;
        let most = if is_whole { MOST_EXACT } else { Length::MAX / 8.0 };
        let (mut cap, mut longest) = (Length::INFINITY, longest_path(&arcs, |length| length));
        while longest > most {
            cap = cap.min(most) / 2.0;
            longest = longest_path(&arcs, |length| length.min(cap));
        }
        let lengths =
            arcs.all.iter().map(|it| Arc { to: it.to, cost: it.cost.cost_to_f64().min(cap) });
        let lengths = Arcs { ends: budget.copy(&arcs.ends)?, all: budget.collected(lengths)? };
        let true_costs = if cap.is_finite() {
            Some(arcs)
        } else {
            arcs.free(budget);
            None
        };
        let (prepared, order) = Prepared::new(lengths, longest, is_whole, work_per_item, budget)?;
        let capped = true_costs.map(|arcs| Capped::new(cap, &arcs, &order, budget)).transpose()?;

        let states =
            budget.collected(order.iter().map(|&vertex| states[vertex as usize].clone()))?;
        let index = Index::new(states.iter(), &bounds, budget)?;
        Ok(Self { bounds, states, index, prepared, capped })
    }
}

/// A bound on the length of a path that repeats no vertex, if each arc `counts` for so much.
fn longest_path<C: Cost>(arcs: &Arcs<C>, counts: impl Fn(Length) -> Length) -> Length {
    let lengths = |vertex| arcs.from(vertex).iter().map(|arc| counts(arc.cost.cost_to_f64()));
    (0..arcs.vertices() as u32).map(|vertex| lengths(vertex).fold(0.0, Length::max)).sum()
}

impl<S: Moves> Debug for Network<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("states", &self.len()).finish_non_exhaustive()
    }
}
