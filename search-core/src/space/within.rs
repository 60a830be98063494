//! What `#[within(...)]` takes.

use super::Axis;

/// An expression that can bound a field of type `F`.
#[diagnostic::on_unimplemented(
    message = "`#[within]` cannot bound a field of type `{F}` with `{Self}`",
    label = "these bounds do not fit the field",
    note = "an integer or `char` takes a range of its own type, a `Pos` takes a `Grid`, a \
            `usize` may take a `Graph`, and a `[u8; N]` may take `Permutations` or `Distinct(a..b)`",
    note = "a tuple or an array may take one range for each member, and a type that converts to one \
            and back may add `as = [i32; 2]`",
    note = "`bool`, `Direction` and nested states are bounded without `#[within]`",
    note = "a `Vec` or a `String` takes no bounds; remove `#[within]`, and test it in `#[valid]`"
)]
pub trait Within<F> {
    fn axis(&self) -> Axis;
}

#[diagnostic::do_not_recommend]
impl<F, E: Within<F>> Within<F> for &E {
    #[inline(always)]
    fn axis(&self) -> Axis {
        E::axis(self)
    }
}

/// Evaluates `#[within(bounds)]` on a field of type `F`.
#[inline(always)]
pub fn within<F>(bounds: &impl Within<F>) -> Axis {
    bounds.axis()
}
