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
    if const { has_negative_costs::<S>() } {
        let what = "moves that may have a negative cost; if none does";
        return refuse(true, call, &format!("{what}, {}", S::__ADVICE.unsigned));
    }
    Ok(())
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
    refuse(
        has_negative_costs::<S>(),
        call,
        &format!("moves that may have a negative cost; {}", S::__ADVICE.constant),
    )?;
    custom_costs::<S>(call)?;
    let what = if S::Cost::WHOLE { "a range of costs" } else { "float costs" };
    let varies = !S::Cost::WHOLE || Declaration::<S>::COSTS.ranged;
    refuse(varies, call, &format!("{what}; {}", S::__ADVICE.constant))
}

/// Says that `call` does not work with `what`, if that `applies`.
#[inline]
pub(crate) fn refuse(applies: bool, call: &str, what: &str) -> Outcome {
    if applies { Err(invalid(format!("`{call}` does not work with {what}"))) } else { Ok(()) }
}
