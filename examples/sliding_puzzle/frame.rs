//! The shape of a board. Its cells are numbered row by row, from 0.

use search_core::Direction;

#[derive(Clone, Copy)]
pub struct Frame {
    pub height: u8,
    pub width: u8,
}

impl Frame {
    pub fn new(height: usize, width: usize, max_cells: u8) -> Option<Self> {
        let (height, width) = (u8::try_from(height).ok()?, u8::try_from(width).ok()?);
        let fits = height.min(width) >= 2 && height.checked_mul(width)? <= max_cells;
        fits.then_some(Self { height, width })
    }

    pub fn cells(self) -> u8 {
        self.height * self.width
    }

    pub fn beside(self, cell: u8, toward: Direction) -> Option<u8> {
        match toward {
            Direction::Up => cell.checked_sub(self.width),
            Direction::Down => Some(cell + self.width).filter(|&below| below < self.cells()),
            Direction::Left => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
            Direction::Right => (cell % self.width + 1 < self.width).then_some(cell + 1),
        }
    }

    pub fn distance(self, a: u8, b: u8) -> u8 {
        (a / self.width).abs_diff(b / self.width) + (a % self.width).abs_diff(b % self.width)
    }
}

/// The sizes that `Frame::new` takes, for a message.
pub fn limits(max_cells: u8) -> String {
    format!("with sides of 2 or more and at most {max_cells} cells")
}
