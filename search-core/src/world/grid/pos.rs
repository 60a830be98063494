//! Places on a grid, and the ways between them.

/// A cell's row and column, counted from 0 at the top left. It may lie off any grid.
///
/// Sums saturate, so a step far off a grid stays off it and never panics.
///
/// ```
/// use search_core::{Direction, Offset, Pos};
///
/// let at = Pos::new(2, 3) + Direction::Up + Offset::new(0, 2) * 2;
/// assert_eq!(at, Pos::new(1, 7));
/// assert_eq!((at + (1, -2)).to_string(), "(2, 5)");
/// assert_eq!((at.manhattan(Pos::new(0, 0)), at.chebyshev(Pos::new(0, 0))), (8, 7));
/// assert_eq!(at.octile(Pos::new(0, 0)), 6.0 + 2_f64.sqrt());
///
/// let mut other = Pos::from((1, 9));
/// other -= Direction::Right;
/// assert_eq!(other - at, Offset::new(0, 1));
/// ```
///
/// With the feature `serde` it is `Serialize` and `Deserialize`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pos {
    /// Grows downward.
    pub row: i32,
    /// Grows to the right.
    pub col: i32,
}

impl Pos {
    /// The cell in this row and column.
    #[inline]
    #[must_use]
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The four cells beside this one, in the order of [`Direction::ALL`]. They may lie off a grid;
    /// [`Grid::neighbors`](crate::Grid::neighbors) gives only those on it.
    ///
    /// ```
    /// # use search_core::Pos;
    /// assert_eq!(Pos::new(0, 0).sides(), [(-1, 0), (0, 1), (1, 0), (0, -1)].map(Pos::from));
    /// ```
    #[doc(alias = "neighbors")]
    #[inline]
    #[must_use]
    pub const fn sides(self) -> [Self; 4] {
        let Self { row, col } = self;
        [
            Self::new(row.saturating_sub(1), col),
            Self::new(row, col.saturating_add(1)),
            Self::new(row.saturating_add(1), col),
            Self::new(row, col.saturating_sub(1)),
        ]
    }

    /// The direction of the step to `other`, or `None` unless the two are side by side.
    ///
    /// ```
    /// # use search_core::{Direction, Pos};
    /// assert_eq!(Pos::new(1, 1).toward(Pos::new(1, 0)), Some(Direction::Left));
    /// assert_eq!(Pos::new(1, 1).toward(Pos::new(0, 0)), None);
    /// ```
    #[inline]
    #[must_use]
    pub const fn toward(self, other: Self) -> Option<Direction> {
        match (other.row.saturating_sub(self.row), other.col.saturating_sub(self.col)) {
            (-1, 0) => Some(Direction::Up),
            (0, 1) => Some(Direction::Right),
            (1, 0) => Some(Direction::Down),
            (0, -1) => Some(Direction::Left),
            _ => None,
        }
    }

    /// The rows plus the columns between two cells.
    #[inline]
    #[must_use]
    pub const fn manhattan(self, other: Self) -> u64 {
        self.row.abs_diff(other.row) as u64 + self.col.abs_diff(other.col) as u64
    }

    /// The steps between two cells in eight directions: the greater of the rows and the columns.
    #[inline]
    #[must_use]
    pub const fn chebyshev(self, other: Self) -> u64 {
        let (rows, cols) = (self.row.abs_diff(other.row), self.col.abs_diff(other.col));
        (if rows > cols { rows } else { cols }) as u64
    }

    /// The length of the way between two cells, where a diagonal step counts √2.
    #[inline]
    #[must_use]
    pub const fn octile(self, other: Self) -> f64 {
        let diagonals = self.manhattan(other) - self.chebyshev(other);
        (self.chebyshev(other) - diagonals) as f64 + std::f64::consts::SQRT_2 * diagonals as f64
    }
}

/// The way from one cell to another.
///
/// ```
/// use search_core::{Offset, Pos};
///
/// assert_eq!(Pos::new(1, 1) + Offset::new(0, 2) * 3, Pos::new(1, 7));
/// ```
///
/// With the feature `serde` it is `Serialize` and `Deserialize`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offset {
    /// How many rows down.
    pub rows: i32,
    /// How many columns to the right.
    pub cols: i32,
}

impl Offset {
    /// The eight neighbours, in reading order.
    ///
    /// ```
    /// # use search_core::Offset;
    /// assert_eq!(Offset::AROUND[0], Offset::new(-1, -1));
    /// ```
    pub const AROUND: [Self; 8] = [
        Self::new(-1, -1),
        Self::new(-1, 0),
        Self::new(-1, 1),
        Self::new(0, -1),
        Self::new(0, 1),
        Self::new(1, -1),
        Self::new(1, 0),
        Self::new(1, 1),
    ];

    /// The four diagonal neighbours, in reading order.
    pub const DIAGONAL: [Self; 4] =
        [Self::new(-1, -1), Self::new(-1, 1), Self::new(1, -1), Self::new(1, 1)];

    /// So many rows down and columns to the right.
    #[inline]
    #[must_use]
    pub const fn new(rows: i32, cols: i32) -> Self {
        Self { rows, cols }
    }
}

/// One of the four sides of a cell. As a field of a state, it is bounded as it is.
///
/// ```
/// use search_core::{Direction, Offset};
///
/// assert_eq!(Direction::Up.right(), Direction::Right);
/// assert_eq!(Direction::Up.left(), Direction::Right.reverse());
/// assert_eq!(Direction::ALL[0].offset(), Offset::new(-1, 0));
/// assert_eq!(Direction::from_char('>').map(Direction::to_char), Some('R'));
/// ```
///
/// With the feature `serde` it is `Serialize` and `Deserialize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// Lowers the row.
    Up,
    /// Raises the column.
    Right,
    /// Raises the row.
    Down,
    /// Lowers the column.
    Left,
}

impl Direction {
    /// All four, clockwise from `Up`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction that one of `URDL`, `NESW` or `^>v<` stands for.
    #[must_use]
    pub const fn from_char(sign: char) -> Option<Self> {
        match sign {
            'U' | 'N' | '^' => Some(Self::Up),
            'R' | 'E' | '>' => Some(Self::Right),
            'D' | 'S' | 'v' => Some(Self::Down),
            'L' | 'W' | '<' => Some(Self::Left),
            _ => None,
        }
    }

    /// Its initial: `U`, `R`, `D` or `L`.
    #[inline]
    #[must_use]
    pub const fn to_char(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Right => 'R',
            Self::Down => 'D',
            Self::Left => 'L',
        }
    }

    /// A quarter turn anticlockwise.
    #[inline]
    #[must_use]
    pub const fn left(self) -> Self {
        self.turned(3)
    }

    /// A quarter turn clockwise.
    #[inline]
    #[must_use]
    pub const fn right(self) -> Self {
        self.turned(1)
    }

    /// A half turn.
    #[inline]
    #[must_use]
    pub const fn reverse(self) -> Self {
        self.turned(2)
    }

    /// So many quarter turns clockwise. Unlike an index into `ALL`, this compiles to a sum.
    #[inline]
    const fn turned(self, quarters: u8) -> Self {
        match (self as u8 + quarters) % 4 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            _ => Self::Left,
        }
    }

    /// One step this way.
    #[inline]
    #[must_use]
    pub const fn offset(self) -> Offset {
        match self {
            Self::Up => Offset::new(-1, 0),
            Self::Right => Offset::new(0, 1),
            Self::Down => Offset::new(1, 0),
            Self::Left => Offset::new(0, -1),
        }
    }
}
