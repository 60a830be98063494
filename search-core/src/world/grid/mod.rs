//! Rectangular grids: the commonest world.

mod bounds;
mod display;
mod error;
mod operators;
mod pos;
mod text;

use std::ops::{Index, IndexMut};

pub use error::GridError;
pub use pos::{Direction, Offset, Pos};

/// A rectangle of cells, indexed by [`Pos`]. In `#[within(...)]` it bounds a `Pos` field.
///
/// ```
/// use search_core::{Direction, Grid, Pos};
///
/// let mut grid = Grid::from_fn(2, 3, |pos| pos.row * 10 + pos.col);
/// assert_eq!((grid.height(), grid.width()), (2, 3));
///
/// grid[Pos::new(0, 0)] = 7;
/// assert_eq!(grid.get(Pos::new(0, 3)), None);
/// assert_eq!(grid.find(&12), Some(Pos::new(1, 2)));
/// assert_eq!(grid.rows().next(), Some(&[7, 1, 2][..]));
/// assert_eq!(grid.positions().count(), 6);
/// assert_eq!(grid.iter().last(), Some((grid.last_pos(), &12)));
/// assert!(grid.map(|&cell| cell > 9)[Pos::new(1, 0)]);
///
/// let beside: Vec<_> = grid.neighbors(Pos::new(0, 0)).collect();
/// assert_eq!(beside, [(Direction::Right, Pos::new(0, 1)), (Direction::Down, Pos::new(1, 0))]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    // At most `i32::MAX` each, so that one unsigned comparison also rejects a negative coordinate.
    height: u32,
    width: u32,
    cells: Vec<T>,
}

impl Pos {
    /// The cell's place in reading order, if it is on a grid of this size.
    #[inline(always)]
    fn index(self, height: u32, width: u32) -> Option<u64> {
        let (row, col) = (self.row as u32, self.col as u32);
        // The masks change nothing. They show the optimiser that a step from a cell cannot saturate.
        let (height, width) = (height & i32::MAX as u32, width & i32::MAX as u32);
        (row < height && col < width).then(|| u64::from(row) * u64::from(width) + u64::from(col))
    }

    fn off_grid(self, height: u32, width: u32) -> String {
        format!("{self} is outside the {height}×{width} grid")
    }
}

fn checked_size(height: usize, width: usize) -> Result<(u32, u32), GridError> {
    if height.max(width) > i32::MAX as usize {
        return Err(GridError::TooLarge { height, width });
    }
    Ok((height as u32, width as u32))
}

#[cold]
#[track_caller]
fn panic_off_grid(pos: Pos, height: u32, width: u32) -> ! {
    panic!("{}", pos.off_grid(height, width))
}

impl<T> Grid<T> {
    /// Builds a grid by calling `cell` for each position, in reading order.
    ///
    /// # Panics
    /// If a side exceeds `i32::MAX`.
    pub fn from_fn(height: usize, width: usize, mut cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::new();
        let (height, width) = checked_size(height, width).unwrap_or_else(|error| panic!("{error}"));
        cells.reserve_exact(height as usize * width as usize);
        for row in 0..height as i32 {
            cells.extend((0..width as i32).map(|col| cell(Pos::new(row, col))));
        }
        Self { height, width, cells }
    }

    /// Builds a grid whose cells are clones of `value`.
    ///
    /// ```
    /// # use search_core::Grid;
    /// assert_eq!(Grid::filled(2, 3, b'.'), Grid::parse("...\n...")?);
    /// # Ok::<(), search_core::GridError>(())
    /// ```
    ///
    /// # Panics
    /// If a side exceeds `i32::MAX`.
    pub fn filled(height: usize, width: usize, value: T) -> Self
    where
        T: Clone,
    {
        let count = height.saturating_mul(width);
        let (height, width) = checked_size(height, width).unwrap_or_else(|error| panic!("{error}"));
        Self { height, width, cells: vec![value; count] }
    }

    /// Builds a grid from its rows.
    ///
    /// ```
    /// # use search_core::Grid;
    /// assert!(Grid::from_rows(vec![vec![1, 2], vec![3, 4]]).is_ok());
    /// assert!(Grid::from_rows(vec![vec![1, 2], vec![3]]).is_err());
    /// ```
    ///
    /// # Errors
    /// If the rows differ in width.
    pub fn from_rows(rows: Vec<Vec<T>>) -> Result<Self, GridError> {
        Self::collect((1..).zip(rows), |_, mut row, cells| {
            cells.append(&mut row);
            Ok(())
        })
    }

    /// Lets `append` turn each numbered row into cells, and checks that the widths agree.
    fn collect<Row>(
        rows: impl IntoIterator<Item = (usize, Row)>,
        append: impl Fn(usize, Row, &mut Vec<T>) -> Result<(), GridError>,
    ) -> Result<Self, GridError> {
        let (mut cells, mut height, mut expected) = (Vec::new(), 0, 0);
        for (line, row) in rows {
            append(line, row, &mut cells)?;
            let width = cells.len() - height * expected;
            if height > 0 && width != expected {
                return Err(GridError::Ragged { line, width, expected });
            }
            (height, expected) = (height + 1, width);
        }
        let (height, width) = checked_size(height, expected)?;
        Ok(Self { height, width, cells })
    }

    /// The number of rows.
    #[must_use]
    pub fn height(&self) -> usize {
        self.height as usize
    }

    /// The number of columns.
    #[must_use]
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// The bottom right cell. If the grid is empty, this position is off it.
    #[inline]
    #[must_use]
    pub fn last_pos(&self) -> Pos {
        Pos::new(self.height as i32 - 1, self.width as i32 - 1)
    }

    /// The cell at `pos`, or `None` off the grid.
    #[inline]
    #[must_use]
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.cells.get(pos.index(self.height, self.width)? as usize)
    }

    /// Like [`get`](Self::get), for changing the cell.
    #[inline]
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut T> {
        self.cells.get_mut(pos.index(self.height, self.width)? as usize)
    }

    /// The first cell in reading order that equals `value`.
    pub fn find(&self, value: &T) -> Option<Pos>
    where
        T: PartialEq,
    {
        self.cells.iter().position(|cell| cell == value).map(|index| self.pos_at(index))
    }

    /// Every cell that equals `value`, in reading order. They are all found at once, so the
    /// iterator borrows neither the grid nor the value.
    ///
    /// ```
    /// # use search_core::Grid;
    /// let mut maze = Grid::parse("#.\n.#")?;
    /// for wall in maze.find_all(&b'#') {
    ///     maze[wall] = b'~';
    /// }
    /// assert_eq!(maze.to_string(), "~.\n.~");
    /// # Ok::<(), search_core::GridError>(())
    /// ```
    pub fn find_all(&self, value: &T) -> impl Iterator<Item = Pos> + Clone + use<T>
    where
        T: PartialEq,
    {
        let found = self.cells.iter().enumerate().filter(|&(_, cell)| cell == value);
        found.map(|(index, _)| self.pos_at(index)).collect::<Vec<_>>().into_iter()
    }

    /// The position of the cell with this place in reading order.
    fn pos_at(&self, index: usize) -> Pos {
        Pos::new((index / self.width()) as i32, (index % self.width()) as i32)
    }

    /// Every position, in reading order. It does not borrow the grid.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        let (height, width) = (self.height as i32, self.width as i32);
        (0..height).flat_map(move |row| (0..width).map(move |col| Pos::new(row, col)))
    }

    /// The positions in the first or last row or column, each once, in reading order. It does not
    /// borrow the grid.
    ///
    /// ```
    /// # use search_core::Grid;
    /// assert_eq!(Grid::filled(3, 4, 0).border().count(), 10);
    /// assert_eq!(Grid::filled(3, 1, 0).border().count(), 3);
    /// ```
    pub fn border(&self) -> impl Iterator<Item = Pos> + Clone + use<T> {
        let last = self.last_pos();
        let height = if self.cells.is_empty() { 0 } else { self.height as i32 };
        (0..height).flat_map(move |row| {
            let stride = if row == 0 || row == last.row { 1 } else { last.col.max(1) };
            (0..=last.col).step_by(stride as usize).map(move |col| Pos::new(row, col))
        })
    }

    /// Every position with its cell, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        self.cells.iter().zip(self.positions()).map(|(cell, pos)| (pos, cell))
    }

    /// Every row, from the top.
    #[must_use]
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        (0..self.height()).map(|row| &self.cells[row * self.width()..][..self.width()])
    }

    /// A grid of the same size, with `f` applied to each cell.
    pub fn map<U>(&self, f: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { height: self.height, width: self.width, cells: self.cells.iter().map(f).collect() }
    }

    /// The cells beside `pos` that are on the grid, in the order of [`Direction::ALL`]. It does
    /// not borrow the grid.
    #[inline]
    pub fn neighbors(&self, pos: Pos) -> impl Iterator<Item = (Direction, Pos)> + use<T> {
        let (height, width) = (self.height, self.width);
        // A sum that wraps is off the grid too, and is quicker than one that saturates.
        let beside = move |Offset { rows, cols }| {
            Pos::new(pos.row.wrapping_add(rows), pos.col.wrapping_add(cols))
        };
        Direction::ALL
            .into_iter()
            .map(move |toward| (toward, beside(toward.offset())))
            .filter(move |(_, next)| next.index(height, width).is_some())
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, pos: Pos) -> &T {
        let Some(cell) = self.get(pos) else { panic_off_grid(pos, self.height, self.width) };
        cell
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let (height, width) = (self.height, self.width);
        let Some(cell) = self.get_mut(pos) else { panic_off_grid(pos, height, width) };
        cell
    }
}
