//! A board of any shape, its two goals, and IDA* under the tiles' distances from home.

use search_core::prelude::*;

use crate::common::{Input, Line, Output, Result, explain};
use crate::frame::{Frame, limits};

const MAX_CELLS: u8 = 16;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Frame)]
pub struct Board {
    /// Row by row. The blank is 0, and so is every cell beyond the frame.
    pub tiles: [u8; MAX_CELLS as usize],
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

/// The tiles end in order, and the blank before or after them.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    BlankFirst,
    BlankLast,
}

impl Goal {
    /// The cell in which a tile belongs.
    pub fn home(self, frame: Frame, tile: u8) -> u8 {
        match self {
            Self::BlankFirst => tile,
            Self::BlankLast => tile.checked_sub(1).unwrap_or(frame.cells() - 1),
        }
    }

    fn board(self, frame: Frame) -> Board {
        let mut tiles = [0; _];
        (0..frame.cells()).for_each(|tile| tiles[usize::from(self.home(frame, tile))] = tile);
        Board { tiles, blank: self.home(frame, 0) }
    }

    /// A move is one swap and takes the blank one cell further, so the two parities stay in step.
    /// IDA* could not tell: it would deepen for ever.
    fn is_reachable(self, frame: Frame, board: &Board) -> bool {
        let homes = board.tiles.map(|tile| self.home(frame, tile));
        let inversions = |at| homes[..at].iter().filter(|&&home| home > homes[at]).count();
        let inversions: usize = (0..frame.cells().into()).map(inversions).sum();
        inversions % 2 == usize::from(frame.distance(board.blank, self.home(frame, 0)) % 2)
    }

    /// Refuses an unsolvable board, and says whether the other goal would do.
    pub fn check(self, frame: Frame, board: &Board) -> Result {
        if self.is_reachable(frame, board) {
            return Ok(());
        }
        let (goal, other, option) = match self {
            Self::BlankFirst => ("`0 1 2 ...`, with the blank first", Self::BlankLast, "with"),
            Self::BlankLast => ("`1 2 ... 0`, with the blank last", Self::BlankFirst, "without"),
        };
        let verdict = if other.is_reachable(frame, board) { "can" } else { "also cannot" };
        let hint = format!("it {verdict} be solved {option} `--blank-last`");
        Err(format!("the board is unsolvable: no moves lead to {goal}; {hint}").into())
    }

    /// The sum of the tiles' distances from home. A move lowers it by 1 at most.
    fn manhattan(self, frame: Frame) -> impl Fn(&Board) -> u64 {
        let mut away = [[0; MAX_CELLS as usize]; MAX_CELLS as usize];
        for (cell, away) in (0..frame.cells()).zip(&mut away) {
            for tile in 1..frame.cells() {
                away[usize::from(tile)] = frame.distance(cell, self.home(frame, tile));
            }
        }
        move |board| {
            away.iter()
                .zip(board.tiles)
                .map(|(away, tile)| u64::from(away[usize::from(tile)]))
                .sum()
        }
    }
}

impl Board {
    pub const EMPTY: Self = Self { tiles: [0; _], blank: 0 };

    /// Fills `cell` with the next word of `line`, which stands in `column`.
    pub fn read_tile(&mut self, frame: Frame, cell: u8, line: &mut Line, column: usize) -> Result {
        let tile =
            line.number(format_args!("the tile in column {column}"), 0..=frame.cells() - 1)?;
        if self.tiles[..cell.into()].contains(&tile) {
            return Err(line.error(format_args!("tile {tile} appears twice")));
        }
        self.tiles[usize::from(cell)] = tile;
        if tile == 0 {
            self.blank = cell;
        }
        Ok(())
    }
}

pub fn solve(input: Input, goal: Goal, output: &mut Output) -> Result {
    let (frame, board) = read(input)?;
    goal.check(frame, &board)?;
    let query = board.search_in(&frame).to(goal.board(frame)).heuristic(goal.manhattan(frame));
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

    let (mut board, mut cell) = (Board::EMPTY, 0);
    for mut line in input {
        for column in 1..=columns {
            board.read_tile(frame, cell, &mut line, column)?;
            cell += 1;
        }
        line.end()?;
    }
    Ok((frame, board))
}
