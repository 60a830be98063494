//! What works with what: the declarations that each call cannot serve.

use crate::cost::{Algorithm, Arithmetic};
use crate::declare::{Declaration, Moves};
use crate::error::{Fault, Outcome, invalid};
use crate::problem::Problem;

// What a declaration may have that some call refuses.
const NEGATIVE: u8 = 1;
const CUSTOM: u8 = 2;
const ELAPSED: u8 = 4;
const FLOATS: u8 = 8;
const RANGES: u8 = 16;

/// A call, and what it refuses.
#[derive(Clone, Copy)]
pub(crate) struct Call(&'static str, u8);

impl Call {
    pub const BACKWARD: Self = Self("backward()", NEGATIVE | ELAPSED);
    pub const BIDIRECTIONAL: Self = Self("bidirectional()", NEGATIVE);
    #[cfg(feature = "__cluster")]
    pub const CLUSTER: Self = Self("Cluster", NEGATIVE | CUSTOM | FLOATS | RANGES);
    pub const COUNT_PATHS: Self = Self("count_paths()", NEGATIVE);
    pub const COUNT_PATHS_MOD: Self = Self("count_paths_mod()", NEGATIVE);
    pub const DRAW_DOT: Self = Self("draw_dot()", NEGATIVE);
    pub const ELAPSED: Self = Self("#[elapsed]", NEGATIVE);
    pub const HEURISTIC: Self = Self("heuristic()", NEGATIVE);
    pub const INTO_JOB: Self = Self("into_job()", NEGATIVE);
    pub const ITERATIVE_DEEPENING: Self = Self("iterative_deepening()", NEGATIVE);
    pub const MAX_COST: Self = Self("max_cost", NEGATIVE);
    pub const NEAREST_FIRST: Self = Self("nearest_first()", NEGATIVE);
    #[cfg(feature = "rayon")]
    pub const PARALLEL: Self = Self("parallel()", NEGATIVE | CUSTOM | FLOATS | RANGES);
    pub const PATH_OR_CLOSEST: Self = Self("path_or_closest()", NEGATIVE);
    pub const PREPARE: Self = Self("prepare()", NEGATIVE | CUSTOM | ELAPSED);
    pub const REGIONS: Self = Self("regions()", 0);
    pub const SHORTEST_PATHS: Self = Self("shortest_paths()", NEGATIVE);
    pub const SIMPLE_PATHS: Self = Self("simple_paths()", NEGATIVE | ELAPSED);
    pub const WALK_COSTS: Self = Self("walk_costs()", Self::WALKS.1);
    pub const WALKS: Self = Self("walks()", NEGATIVE | CUSTOM | ELAPSED);

    /// Refuses the moves of `S`, if this call cannot serve them.
    #[inline]
    pub fn check<S: Moves>(self) -> Outcome {
        let clash = self.1 & const { traits::<S>() };
        if const { traits::<S>() != 0 } && clash != 0 {
            Err(self.refusal::<S>(clash))
        } else {
            Ok(())
        }
    }

    /// Says that this call does not work with `what`, if that `applies`.
    #[inline]
    pub fn refuse(self, applies: bool, what: &str) -> Outcome {
        if applies { Err(self.not_with(what, "")) } else { Ok(()) }
    }

    #[cold]
    fn refusal<S: Moves>(self, clash: u8) -> Fault {
        let (advice, needs_constants) = (&S::__ADVICE, self.1 & RANGES != 0);
        let (what, advice) = match 1 << clash.trailing_zeros() {
            NEGATIVE if needs_constants => {
                ("moves that may have a negative cost; ", advice.constant)
            }
            NEGATIVE => ("moves that may have a negative cost; if none does, ", advice.unsigned),
            CUSTOM => ("a `CustomCost`; ", "use an integer `cost_type`"),
            ELAPSED => ("moves that take `#[elapsed]`; ", "make the time a field of the state"),
            FLOATS => ("float costs; ", advice.constant),
            _ => ("a range of costs; ", advice.constant),
        };
        self.not_with(what, advice)
    }

    #[cold]
    fn not_with(self, what: &str, advice: &str) -> Fault {
        invalid(format!("`{}` does not work with {what}{advice}", self.0))
    }
}

/// Whether the declared costs select Bellman-Ford.
pub(super) const fn has_negative_costs<S: Moves>() -> bool {
    matches!(S::ALGORITHM, Algorithm::BellmanFord)
}

const fn traits<S: Moves>() -> u8 {
    let costs = Declaration::<S>::COSTS;
    (has_negative_costs::<S>() as u8 * NEGATIVE)
        | (S::Cost::IS_CUSTOM_COST as u8 * CUSTOM)
        | (costs.timed as u8 * ELAPSED)
        | (!S::Cost::WHOLE as u8 * FLOATS)
        | (costs.ranged as u8 * RANGES)
}
