//! Tuples and arrays of bounds, which bound each member of a field by itself.

use super::{Field, Holds, compound};
use crate::space::{Axis, Within};

#[diagnostic::do_not_recommend]
impl<T: Field, B: Within<T>, const N: usize> Within<[T; N]> for [B; N] {
    fn axis(&self) -> Axis {
        Axis { per_element: true, ..compound(self.iter().map(B::axis).collect(), &[N]) }
    }
}

/// Implements tuples of every length up to the one given.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($member:ident $bounds:ident $at:tt)*] $next:ident $next_bounds:ident $next_at:tt $($rest:tt)*) => {
        tuples!(@one $($member $bounds $at)* $next $next_bounds $next_at);
        tuples!([$($member $bounds $at)* $next $next_bounds $next_at] $($rest)*);
    };
    (@one $($member:ident $bounds:ident $at:tt)*) => {
        impl<$($member: Field),*> Holds for ($($member,)*) {
            type Leaf = Self;
        }

        #[diagnostic::do_not_recommend]
        impl<F, $($member, $bounds: Within<$member>),*> Within<F> for ($($bounds,)*)
        where
            F: Holds<Leaf = ($($member,)*)>,
        {
            fn axis(&self) -> Axis {
                let inner = vec![$(self.$at.axis()),*];
                let members = inner.len();
                compound(inner, &[members]).of_field::<F>()
            }
        }
    };
}
tuples!([] T0 B0 0 T1 B1 1 T2 B2 2 T3 B3 3 T4 B4 4 T5 B5 5 T6 B6 6 T7 B7 7 T8 B8 8 T9 B9 9 T10 B10 10 T11 B11 11);
