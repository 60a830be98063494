//! Grids, positions and their pictures.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, AddAssign, IndexMut, Mul, Sub, SubAssign};
use std::str::FromStr;

use search_core::{Cost, Direction, Grid, GridError, GridPicture, Offset, Pos};

use super::{Bare, implements};

fn traits() {
    implements!(Pos, Offset, Direction: Copy + Debug + Ord + Hash);
    implements!(Pos, Offset: Default);
    implements!(Pos: Add<Offset, Output = Pos> + Add<Direction, Output = Pos>);
    implements!(Pos: Sub<Offset, Output = Pos> + Sub<Direction, Output = Pos> + Sub<Output = Offset>);
    implements!(Pos: AddAssign<Offset> + AddAssign<Direction>);
    implements!(Pos: SubAssign<Offset> + SubAssign<Direction>);
    implements!(Pos: From<(i32, i32)> + From<(usize, usize)>);
    implements!(Offset: Mul<i32, Output = Offset>);
    implements!(Grid<String>: Clone + Debug + Eq + Hash);
    implements!(Grid<f64>: PartialEq);
    implements!(Grid<Bare>: IndexMut<Pos, Output = Bare>);
    implements!(GridPicture: Clone + Debug + 'static);
}

#[test]
fn positions_are_constants_with_public_fields() {
    const POS: Pos = Pos::new(1_i32, 2_i32);
    const OFFSET: Offset = Offset::new(3_i32, 4_i32);
    const DISTANCE: u64 = POS.manhattan(Pos { row: 0, col: 0 });
    const AROUND: [Offset; 8] = Offset::AROUND;
    const DIAGONAL: [Offset; 4] = Offset::DIAGONAL;
    const OTHER_DISTANCES: (u64, f64) = (POS.chebyshev(Pos::new(0, 0)), POS.octile(Pos::new(1, 0)));

    assert!(matches!((POS, OFFSET), (Pos { row: 1, col: 2 }, Offset { rows: 3, cols: 4 })));
    assert_eq!((DISTANCE, OTHER_DISTANCES), (3, (2, 2.0)));
    assert_eq!(DIAGONAL.map(|it| (it.rows * it.cols).abs()), [1; 4]);
    assert!(Pos::new(0, 9) < Pos::new(1, 0) && AROUND.is_sorted());
}

#[test]
fn there_are_four_directions_in_clockwise_order() {
    use Direction::{Down, Left, Right, Up};

    const ALL: [Direction; 4] = Direction::ALL;
    const TURNED: [Direction; 3] = [Up.left(), Up.right(), Up.reverse()];
    const OFFSET: Offset = Up.offset();
    const _: Option<Direction> = Direction::from_char('^');

    let place = |direction| match direction {
        Up => 0,
        Right => 1,
        Down => 2,
        Left => 3,
    };
    assert_eq!([ALL.map(place), ALL.map(|it| it as u8)], [[0, 1, 2, 3]; 2]);
    assert_eq!((TURNED, OFFSET), ([Left, Right, Down], Offset::new(-1, 0)));
}

fn making<T, U: FromStr>(cell: impl FnMut(Pos) -> T) {
    let _: Grid<T> = Grid::from_fn(1_usize, 1_usize, cell);
    let _: fn(Vec<Vec<T>>) -> Result<Grid<T>, GridError> = Grid::from_rows;
    let _: fn(&str) -> Result<Grid<u8>, GridError> = Grid::parse;
    let _: fn(&str) -> Result<Grid<char>, GridError> = Grid::parse_chars;
    let _: fn(&str) -> Result<Grid<U>, GridError> = Grid::parse_tokens;
}

fn reading<T, U: PartialEq>(grid: &Grid<T>, f: impl FnMut(&T) -> U) {
    let _: [fn(&Grid<T>) -> usize; 2] = [Grid::height, Grid::width];
    let _: fn(&Grid<T>, Pos) -> Option<&T> = Grid::get;
    let _: fn(&mut Grid<T>, Pos) -> Option<&mut T> = Grid::get_mut;
    let _: fn(&Grid<U>, &U) -> Option<Pos> = Grid::find;
    let _: Grid<U> = grid.map::<U>(f);
}

fn rows<T>(grid: &Grid<T>) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
    grid.rows()
}

/// This and the next do not borrow the grid.
fn positions<T>(grid: &Grid<T>) -> impl Iterator<Item = Pos> + use<T> {
    grid.positions()
}

fn neighbors<T>(grid: &Grid<T>, pos: Pos) -> impl Iterator<Item = (Direction, Pos)> + use<T> {
    grid.neighbors(pos)
}

fn picture<T, C: Cost>(
    grid: &Grid<T>,
    is_wall: impl FnMut(&T) -> bool,
    title: impl Into<String>,
    costs: impl IntoIterator<Item = (Pos, C)>,
    route: impl IntoIterator<Item = Pos>,
) -> GridPicture {
    let _: [fn(GridPicture, Pos) -> GridPicture; 2] = [GridPicture::start, GridPicture::goal];
    let _: [fn(&GridPicture) -> String; 2] = [GridPicture::to_svg, GridPicture::to_text];
    GridPicture::new::<T>(grid, is_wall).title(title).heat_map::<C>(costs).route(route)
}
