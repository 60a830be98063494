//! Arithmetic on positions, and conversions to them. All of it saturates.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use super::{Direction, Offset, Pos};

impl Add<Offset> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, offset: Offset) -> Self {
        Self::new(self.row.saturating_add(offset.rows), self.col.saturating_add(offset.cols))
    }
}

impl Add<Direction> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, direction: Direction) -> Self {
        self + direction.offset()
    }
}

/// Adds rows and columns, as an [`Offset`] does.
impl Add<(i32, i32)> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, (rows, cols): (i32, i32)) -> Self {
        self + Offset::new(rows, cols)
    }
}

impl Mul<i32> for Offset {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.rows.saturating_mul(times), self.cols.saturating_mul(times))
    }
}

mod conveniences {
    use super::{AddAssign, Direction, Offset, Pos, Sub, SubAssign};

    impl Sub<Offset> for Pos {
        type Output = Self;

        #[inline]
        fn sub(self, offset: Offset) -> Self {
            Self::new(self.row.saturating_sub(offset.rows), self.col.saturating_sub(offset.cols))
        }
    }

    impl Sub<Direction> for Pos {
        type Output = Self;

        #[inline]
        fn sub(self, direction: Direction) -> Self {
            self - direction.offset()
        }
    }

    impl Sub for Pos {
        type Output = Offset;

        #[inline]
        fn sub(self, other: Self) -> Offset {
            Offset::new(self.row.saturating_sub(other.row), self.col.saturating_sub(other.col))
        }
    }

    macro_rules! assignments {
        ($($step:ty)*) => {$(
            impl AddAssign<$step> for Pos {
                #[inline]
                fn add_assign(&mut self, step: $step) {
                    *self = *self + step;
                }
            }

            impl SubAssign<$step> for Pos {
                #[inline]
                fn sub_assign(&mut self, step: $step) {
                    *self = *self - step;
                }
            }
        )*};
    }
    assignments!(Offset Direction);

    /// From a row and a column.
    impl From<(i32, i32)> for Pos {
        #[inline]
        fn from((row, col): (i32, i32)) -> Self {
            Self::new(row, col)
        }
    }

    /// From a row and a column. One that is too large puts the position off every grid.
    impl From<(usize, usize)> for Pos {
        #[inline]
        fn from((row, col): (usize, usize)) -> Self {
            Self::new(row.try_into().unwrap_or(i32::MAX), col.try_into().unwrap_or(i32::MAX))
        }
    }
}
