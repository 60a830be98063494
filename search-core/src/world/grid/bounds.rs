//! Grids as bounds, and positions and directions as fields of a state.

use super::{Direction, Grid, Pos};
use crate::space::{Axis, Blame, Field, Holds, Is, Natural, Within};

#[diagnostic::do_not_recommend]
impl<F: Holds<Leaf: Is<Pos>>, T> Within<F> for Grid<T> {
    #[inline(always)]
    fn axis(&self) -> Axis {
        let (height, width) = (self.height, self.width);
        let cells = u64::from(height) * u64::from(width);
        Axis { sides: [height, width], ..Axis::with_leaves(cells) }.of_field::<F>()
    }
}

impl Field for Pos {
    #[inline(always)]
    fn number<B: Blame>(&self, axis: &Axis) -> Result<u64, B> {
        let [height, width] = axis.sides;
        self.index(height, width).ok_or_else(|| B::outside(|| self.off_grid(height, width)))
    }

    #[inline]
    fn decode(number: u64, axis: &Axis) -> Self {
        let width = u64::from(axis.sides[1]);
        Self::new((number / width) as i32, (number % width) as i32)
    }
}

impl Holds for Pos {
    type Leaf = Self;
}

impl Field for Direction {
    #[inline(always)]
    fn number<B: Blame>(&self, _: &Axis) -> Result<u64, B> {
        Ok(*self as u64)
    }

    fn decode(number: u64, _: &Axis) -> Self {
        Self::ALL[number as usize]
    }
}

impl Natural for Direction {
    fn axis() -> Axis {
        Axis::with_leaves(4)
    }
}
