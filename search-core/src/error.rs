//! Why a search gave no answer.

use std::error::Error;
use std::fmt;
use std::time::Duration;

/// Why a search gave no answer. "There is no path" is not an error: that is `Ok(None)`.
///
/// ```
/// # use search_core::prelude::*;
/// #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
/// struct Even(u64);
///
/// #[moves]
/// impl Even {
///     #[step(cost = 1)]
///     fn next(&self) -> Self {
///         Self(self.0 + 2)
///     }
/// }
///
/// let endless = Even(0).search().max_states(1000).to(Even(1)).cost();
/// assert!(matches!(endless, Err(SearchError::StateLimit { limit: 1000, .. })));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SearchError {
    /// A start lies outside its `#[within]` bounds.
    #[non_exhaustive]
    StartOutOfBounds {
        /// The field, with a dot for each level of nesting. It is empty for the whole state of an
        /// inline search.
        field: String,
        /// Its value, its bounds and what to do, in words.
        reason: String,
    },
    /// A move into a valid state returned a cost that it did not declare, or the starts reach a
    /// negative edge of a `Graph<f64>`.
    #[non_exhaustive]
    InvalidCost {
        /// The move's name.
        name: &'static str,
        /// The cost, the declared range and what to do, in words.
        reason: String,
    },
    /// The search found no goal, and some state can be reached only at a cost that overflows.
    #[non_exhaustive]
    CostOverflow {
        /// The sum and the cost type's maximum, in words.
        reason: String,
    },
    /// The search discovered more states than [`max_states`](crate::Search::max_states).
    #[non_exhaustive]
    StateLimit {
        /// The most states allowed.
        limit: u64,
    },
    /// The tables and queues need more than [`max_memory`](crate::Search::max_memory), or more
    /// than the allocator gives.
    #[non_exhaustive]
    MemoryLimit {
        /// The most bytes allowed.
        limit: u64,
        /// The bytes needed to go on.
        needed: u64,
    },
    /// The search outlasted its [`timeout`](crate::Search::timeout).
    #[non_exhaustive]
    TimedOut {
        /// The time allowed.
        limit: Duration,
        /// The states discovered by then.
        states: u64,
    },
    /// The [`on_progress`](crate::Search::on_progress) callback returned `Break`.
    #[non_exhaustive]
    Cancelled {
        /// The states discovered by then.
        states: u64,
    },
    /// Free moves form a cycle on a cheapest route, so the cheapest paths are endless.
    #[non_exhaustive]
    ZeroCostCycle {
        /// The name of a move on the cycle.
        name: &'static str,
    },
    /// A cycle of negative cost is reachable, and leads to a goal if the question has one. So there
    /// is no least cost. [`negative_cycle`](crate::Search::negative_cycle) finds such a cycle.
    #[non_exhaustive]
    NegativeCycle {},
    /// There are more cheapest paths than a `u128` holds.
    #[non_exhaustive]
    CountOverflow {},
    /// The moves are declared `two_way` or `reversible`, but no move leads back from one of them.
    /// Under `reversible`, the move back must also have the same cost.
    #[non_exhaustive]
    NotReversible {
        /// That move's name.
        name: &'static str,
    },
    /// The moves gave other results when a path was replayed than during the search.
    #[non_exhaustive]
    InconsistentMoves {
        /// What differed and what to do, in words.
        reason: String,
    },
    /// An argument makes no sense, or the question does not suit the declaration.
    #[non_exhaustive]
    InvalidArgument {
        /// The value and what is allowed, in words.
        reason: String,
    },
}

// These words must suit every kind of problem. Those that do not are in its `Advice`.
impl fmt::Display for SearchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StartOutOfBounds { field, reason } if field.is_empty() => {
                write!(f, "a start is out of bounds: {reason}")
            }
            Self::StartOutOfBounds { field, reason } => {
                write!(f, "a start is out of bounds in field `{field}`: {reason}")
            }
            Self::InvalidCost { name, reason } => write!(f, "move `{name}` {reason}"),
            Self::CostOverflow { reason } => write!(
                f,
                "a path's cost overflows: {reason}; use smaller costs or a wider type, \
                 or set `max_cost` if none is negative"
            ),
            Self::StateLimit { limit } => write!(
                f,
                "the search discovered more than {limit} states; \
                 raise `max_states`, or bound the states or their cost"
            ),
            Self::MemoryLimit { limit, needed } => write!(
                f,
                "the search needs {needed} bytes, over its limit of {limit}; \
                 raise `max_memory`, or bound the states or their cost"
            ),
            Self::TimedOut { limit, states } => write!(
                f,
                "the search timed out after {limit:?} and {states} states; \
                 raise `timeout` or narrow the search"
            ),
            Self::Cancelled { states } => write!(
                f,
                "`on_progress` cancelled the search after {states} states; \
                 return `Continue` to let it finish"
            ),
            Self::ZeroCostCycle { name } => write!(
                f,
                "move `{name}` lies on a cycle of cost 0, so the cheapest paths are endless; \
                 give it a cost, or ask for one `path()`"
            ),
            Self::NegativeCycle {} => f.write_str(
                "a cycle of moves has a negative cost, so every path has a cheaper one; \
                 `negative_cycle()` finds such a cycle",
            ),
            Self::CountOverflow {} => {
                write!(
                    f,
                    "there are more than {} cheapest paths; use `count_paths_mod` or `count_mod`",
                    u128::MAX
                )
            }
            Self::NotReversible { name } => write!(
                f,
                "no move undoes move `{name}`, as `two_way` promises, or none of the same cost, as \
                 `reversible` does; add one, make walls fail `#[valid]`, or drop the promise"
            ),
            Self::InconsistentMoves { reason } => {
                write!(f, "the path cannot be replayed: {reason}")
            }
            Self::InvalidArgument { reason } => f.write_str(reason),
        }
    }
}

impl Error for SearchError {}

/// What a user can do about an error, in the terms of one kind of problem.
pub struct Advice {
    /// For a start that is out of bounds.
    pub(crate) start: &'static str,
    /// For a question that refuses negative costs, if there are none.
    pub(crate) unsigned: &'static str,
    /// For a move that returns a negative cost, and for one that returns too large a cost.
    pub(crate) signed: &'static str,
    pub(crate) impossible: &'static str,
    /// For a question that needs constant whole costs.
    pub(crate) constant: &'static str,
}

impl Advice {
    pub(crate) const DECLARED: Self = Self {
        start: "move the start or widen `#[within]`",
        unsigned: "declare `cost = 0..`",
        signed: "write `cost_type = i64`",
        impossible: "return `None`",
        constant: "give each move a constant cost, of an integer `cost_type`",
    };
}

/// A [`SearchError`] one word wide, so that hot loops return it in a register.
pub struct Fault(pub(crate) Box<SearchError>);

/// The result of any part of a search.
pub type Outcome<T = ()> = Result<T, Fault>;

impl From<SearchError> for Fault {
    #[cold]
    fn from(error: SearchError) -> Self {
        Self(Box::new(error))
    }
}

impl From<Fault> for SearchError {
    fn from(fault: Fault) -> Self {
        *fault.0
    }
}

/// The error for an argument that makes no sense.
#[cold]
pub(crate) fn invalid(reason: impl Into<String>) -> Fault {
    SearchError::InvalidArgument { reason: reason.into() }.into()
}

const IMPURE: &str = "; make every move depend on its parameters alone";

/// The error for moves that give other results when they run again.
#[cold]
pub(crate) fn inconsistent(reason: String) -> Fault {
    SearchError::InconsistentMoves { reason: reason + IMPURE }.into()
}

impl Fault {
    /// Says what to do, if this is about a start.
    #[cold]
    pub(crate) fn advising(mut self, advice: &Advice) -> Self {
        if let SearchError::StartOutOfBounds { reason, .. } = &mut *self.0 {
            *reason = format!("{reason}; {}", advice.start);
        }
        self
    }

    /// Blames the world for a path that cannot be replayed, where it is another than the search's.
    #[cold]
    pub(crate) fn in_changed_world(mut self, remedy: &str) -> Self {
        if let SearchError::InconsistentMoves { reason } = &mut *self.0 {
            *reason =
                format!("the world has changed, and {}; {remedy}", reason.trim_end_matches(IMPURE));
        }
        self
    }
}

/// Tells the optimiser that the branch that calls it is rare.
#[cold]
#[inline]
pub(crate) const fn rare() {}
