//! Solves a file of 15-puzzles, and checks the lengths that it gives.

use std::iter;

use crate::board::{Board, Goal};
use crate::common::{Input, Line, Output, Result, Source};
use crate::patterns::{Cells, FRAME, Tables};

struct Instance<'a> {
    line: Line<'a>,
    number: u32,
    start: Cells<16>,
    length: u32,
}

pub fn solve(file: &str, goal: Goal, output: &mut Output) -> Result {
    let text = Source::open(file.as_ref())?.text()?;
    let input = Input::new(&text);
    input.clone().line("the first instance")?;
    // The tables take seconds, so every line is checked first.
    let instances = input.map(|line| read(line.or_row(), goal)).collect::<Result<Vec<_>>>()?;
    let tables = Tables::build()?;

    let mut wrong = Vec::new();
    for instance in &instances {
        let length = tables.solve(instance.start)?;
        writeln!(output, "{} {length}", instance.number);
        output.flush();
        if length != instance.length.into() {
            wrong.push((instance, length));
        }
    }
    let Some((Instance { line, number, length, .. }, found)) = wrong.first() else { return Ok(()) };
    Err(line.error(format_args!(
        "instance {number} has length {found}, but the file says {length}; lengths that differ: {} of {}",
        wrong.len(),
        instances.len()
    )))
}

fn read(mut line: Line<'_>, goal: Goal) -> Result<Instance<'_>> {
    // Without a count, the length on a short line would be taken for a wrong tile.
    let mut rest = line;
    let values = iter::from_fn(|| rest.word("a value").ok()).count();
    if values != 18 {
        return Err(line.error(format_args!(
            "expected 18 values (a number, 16 tiles and a length), but found {values}"
        )));
    }
    let number = line.number("the instance's number", 0..=u32::MAX)?;
    let mut board = Board::EMPTY;
    for (cell, column) in (0..16).zip(2..) {
        board.read_tile(FRAME, cell, &mut line, column)?;
    }
    let length = line.number("the length", 0..=u32::MAX)?;
    line.end()?;
    goal.check(FRAME, &board).map_err(|cause| line.error(cause))?;

    // The tables have the blank first. Half a turn of the board puts it there, and keeps lengths.
    let turn = |cell: u8| if goal == Goal::BlankLast { 15 - cell } else { cell };
    let mut cells = [0; 16];
    for (cell, tile) in (0..).zip(board.tiles) {
        cells[usize::from(turn(goal.home(FRAME, tile)))] = turn(cell);
    }
    Ok(Instance { line, number, start: Cells(cells), length })
}
