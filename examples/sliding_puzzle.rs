//! The sliding puzzle: the 8-puzzle, the 15-puzzle and their oblong kin.
//!
//! Numbered tiles fill a frame but for one blank, which can change places with a tile beside it.
//! How few moves put the tiles in order?

mod common;

use common::{Flag, Input, Output, Problem, Result, explain, progress, quoted};
use search_core::prelude::*;

const MAX_CELLS: u8 = 16;
/// The next size, 14 cells, has 44 billion states.
const MAX_COUNTED_CELLS: u8 = 12;

#[derive(Clone, Copy)]
struct Frame {
    height: u8,
    width: u8,
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Frame)]
struct Board {
    /// Row by row. The blank is 0, and so is every cell beyond the frame.
    tiles: [u8; MAX_CELLS as usize],
    blank: u8,
}

#[moves]
impl Board {
    #[step(cost = 1)]
    fn slide(&self, frame: &Frame, #[each(Direction::ALL)] toward: Direction) -> Option<Self> {
        let blank = frame.beside(self.blank, toward)?;
        let mut tiles = self.tiles;
        tiles.swap(self.blank.into(), blank.into());
        Some(Self { tiles, blank })
    }
}

/// A board whose states can be numbered, for counting. A smaller frame leaves the first cells out,
/// so that its numbers are the lowest ones. The blank is the least tile within the frame.
#[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
#[search(world = Frame)]
struct Counted(#[within(Permutations)] [u8; MAX_COUNTED_CELLS as usize]);

#[moves]
impl Counted {
    #[step(cost = 1)]
    fn slide(self, frame: &Frame) -> impl Iterator<Item = Self> {
        let first = MAX_COUNTED_CELLS - frame.cells();
        let blank = (0..)
            .zip(self.0)
            .fold(0, |blank, (cell, tile)| if tile == first { cell } else { blank });
        Direction::ALL.into_iter().filter_map(move |toward| {
            let mut tiles = self.0;
            tiles.swap(blank.into(), (first + frame.beside(blank - first, toward)?).into());
            Some(Self(tiles))
        })
    }
}

impl Frame {
    fn new(height: usize, width: usize, max_cells: u8) -> Option<Self> {
        let (height, width) = (u8::try_from(height).ok()?, u8::try_from(width).ok()?);
        let fits = height.min(width) >= 2 && height.checked_mul(width)? <= max_cells;
        fits.then_some(Self { height, width })
    }

    fn cells(self) -> u8 {
        self.height * self.width
    }

    fn beside(self, cell: u8, toward: Direction) -> Option<u8> {
        match toward {
            Direction::Up => cell.checked_sub(self.width),
            Direction::Down => Some(cell + self.width).filter(|&below| below < self.cells()),
            Direction::Left => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
            Direction::Right => (cell % self.width + 1 < self.width).then_some(cell + 1),
        }
    }

    fn distance(self, a: u8, b: u8) -> u8 {
        (a / self.width).abs_diff(b / self.width) + (a % self.width).abs_diff(b % self.width)
    }

    /// The board on which each tile lies in the cell of its own number.
    fn goal(self) -> Board {
        let mut tiles = [0; _];
        (0..self.cells()).for_each(|tile| tiles[usize::from(tile)] = tile);
        Board { tiles, blank: 0 }
    }

    /// A move is one swap and takes the blank one cell further, so the two parities stay in step.
    /// IDA* could not tell: it would deepen for ever.
    fn can_solve(self, board: &Board) -> bool {
        let tiles = &board.tiles[..self.cells().into()];
        let inversions = |at| tiles[..at].iter().filter(|&&tile| tile > tiles[at]).count();
        let inversions: usize = (0..tiles.len()).map(inversions).sum();
        inversions % 2 == usize::from(self.distance(board.blank, 0) % 2)
    }

    /// The sum of the tiles' distances from home. A move lowers it by 1 at most.
    fn manhattan(self) -> impl Fn(&Board) -> u64 {
        let mut away = [[0; MAX_CELLS as usize]; MAX_CELLS as usize];
        for (cell, away) in (0..self.cells()).zip(&mut away) {
            (1..self.cells()).for_each(|tile| away[usize::from(tile)] = self.distance(cell, tile));
        }
        move |board| {
            away.iter()
                .zip(board.tiles)
                .map(|(away, tile)| u64::from(away[usize::from(tile)]))
                .sum()
        }
    }
}

fn solve(input: Input, output: &mut Output) -> Result {
    let (frame, board) = read(input)?;
    let query = board.search_in(&frame).to(frame.goal()).heuristic(frame.manhattan());
    let path = query.iterative_deepening().path()?.expect("the parity was checked");

    let moves = path.steps().iter().map(|step| {
        let BoardMove::Slide { toward } = step.via;
        format!("{toward:?}")
    });
    writeln!(output, "{}\n{}", path.len(), moves.collect::<Vec<_>>().join(" "));

    if output.explains {
        explain::method(output, "IDA*, guided by the tiles' distances from home");
        explain::moves(output, Some(&path), |board| {
            format!("{:?}", &board.tiles[..frame.cells().into()])
        });
    }
    Ok(())
}

fn count(size: &str, threads: Option<&str>, output: &mut Output) -> Result {
    let sides = size.split_once(['x', 'X', '×']);
    let frame =
        sides.and_then(|(h, w)| Frame::new(h.parse().ok()?, w.parse().ok()?, MAX_COUNTED_CELLS));
    let frame = frame.ok_or_else(|| {
        format!(
            "cannot count {}; expected a size such as 3x3, {}",
            quoted(size),
            limits(MAX_COUNTED_CELLS)
        )
    })?;
    let threads = threads.map_or(Ok(1), |text| {
        let threads = text.parse().ok().filter(|threads| (1..=1024).contains(threads));
        threads.ok_or_else(|| format!("`--threads` is {}; expected 1 to 1024", quoted(text)))
    })?;

    // Half of all arrangements can be reached.
    let bar = progress::counting((3..=frame.cells().into()).product());
    let search = Counted([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]).search_in(&frame).on_progress(bar);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    output.census(&pool.install(|| search.parallel().census())?);
    Ok(())
}

fn read(input: Input) -> Result<(Frame, Board)> {
    let first = input.clone().line("the board")?;
    let (rows, columns) = (input.clone().count(), first.rest().split_whitespace().count());
    let is_flat_square = rows == 1 && columns.isqrt().pow(2) == columns;
    let (height, width) =
        if is_flat_square { (columns.isqrt(), columns.isqrt()) } else { (rows, columns) };
    let frame = Frame::new(height, width, MAX_CELLS).ok_or_else(|| {
        first.error(format_args!(
            "the board is {rows}x{columns}; expected one {}",
            limits(MAX_CELLS)
        ))
    })?;

    let mut board = Board { tiles: [0; _], blank: 0 };
    let mut cell = 0;
    for mut line in input {
        for column in 1..=columns {
            let tile =
                line.number(format_args!("the tile in column {column}"), 0..=frame.cells() - 1)?;
            if board.tiles[..cell].contains(&tile) {
                return Err(line.error(format_args!("tile {tile} appears twice")));
            }
            board.tiles[cell] = tile;
            if tile == 0 {
                board.blank = cell.try_into()?;
            }
            cell += 1;
        }
        line.end()?;
    }
    if !frame.can_solve(&board) {
        return Err(
            "the board is unsolvable: no moves lead to `0 1 2 ...`, with the blank first".into()
        );
    }
    Ok((frame, board))
}

fn limits(max_cells: u8) -> String {
    format!("with sides of 2 or more and at most {max_cells} cells")
}

const PROBLEM: Problem = Problem {
    name: "sliding_puzzle",
    about: "Prints the fewest moves that lead to `0 1 2 ...`, and where the blank goes in each.\n\n\
            Input: the tiles, a row a line, with 0 for the blank; at most 16 cells. A square board\n\
            may stand on one line.",
    sample: "5 9 2 3\n\
             1 0 6 7\n\
             4 13 15 14\n\
             8 12 11 10\n",
};

const COUNT: Flag = Flag {
    name: "--count",
    value: Some("SIZE"),
    about: "Instead, count the states at each depth of a board such as 3x3 or 4x3.",
};
const THREADS: Flag = Flag {
    name: "--threads",
    value: Some("COUNT"),
    about: "Count on so many threads; by default, 1.",
};

fn main() -> std::process::ExitCode {
    PROBLEM.run_with(&[COUNT, THREADS], |options, output| match options.get(&COUNT) {
        Some(size) => count(size, options.get(&THREADS), output),
        None if options.get(&THREADS).is_some() => Err("`--threads` needs `--count`".into()),
        None => PROBLEM.solve(options, output, solve),
    })
}
