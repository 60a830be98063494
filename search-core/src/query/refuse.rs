//! The declarations that a question cannot serve, each refused by name.

use crate::cost::{Algorithm, Arithmetic};
use crate::declare::{Declaration, Moves};
use crate::error::{Outcome, invalid};
use crate::problem::Problem;

/// Whether the declared costs select Bellman-Ford.
pub(super) const fn has_negative_costs<S: Moves>() -> bool {
    matches!(S::ALGORITHM, Algorithm::BellmanFord)
}

#[inline]
pub(crate) fn negative_costs<S: Moves>(call: &str) -> Outcome {
    let advice = "moves that may have a negative cost; if none does, declare `cost = 0..`";
    refuse(has_negative_costs::<S>(), call, advice)
}

#[inline]
pub(crate) fn elapsed<S: Moves>(call: &str) -> Outcome {
    let advice = "moves that take `#[elapsed]`; make the time a field of the state";
    refuse(Declaration::<S>::COSTS.timed, call, advice)
}

#[inline]
pub(crate) fn custom_costs<S: Moves>(call: &str) -> Outcome {
    refuse(S::Cost::IS_CUSTOM_COST, call, "a `CustomCost`; use an integer `cost_type`")
}

/// Refuses all but constant integer costs that are not negative.
#[cfg(any(feature = "rayon", feature = "__cluster"))]
pub(crate) fn varying_costs<S: Moves>(call: &str) -> Outcome {
    negative_costs::<S>(call)?;
    custom_costs::<S>(call)?;
    refuse(!S::Cost::WHOLE, call, "float costs; use an integer `cost_type`")?;
    let advice = "a range of costs; give each move a constant cost";
    refuse(Declaration::<S>::COSTS.ranged, call, advice)
}

/// Says that `call` does not work with `what`, if that `applies`.
#[inline]
pub(crate) fn refuse(applies: bool, call: &str, what: &str) -> Outcome {
    if applies { Err(invalid(format!("`{call}` does not work with {what}"))) } else { Ok(()) }
}
