//! What `--explain` shows.

use std::ops::ControlFlow;

use search_core::{Algorithm, Moves, Path, Pos, Search, SearchError};

use super::{Output, Result};

/// Asks `question`, and says which algorithm, queue and table answered it.
pub fn search<'w, S: Moves, T>(
    output: &mut Output,
    search: Search<'w, '_, S>,
    question: impl FnOnce(Search<'w, '_, S>) -> std::result::Result<T, SearchError>,
) -> Result<T> {
    let mut strategy = "";
    let answer = question(search.on_progress(|progress| {
        strategy = progress.strategy;
        ControlFlow::Continue(())
    }))?;
    // A question that needs no search, such as one about a wall, has neither.
    let mut words = strategy.split("; ").skip(1);
    let [queue, table] = [words.next(), words.next()].map(|it| it.unwrap_or("none"));
    let reason = match S::ALGORITHM {
        Algorithm::Bfs => "every move costs the same",
        Algorithm::ZeroOneBfs => "the moves cost 0 and one other value",
        _ => "the moves differ in cost, and not just as free and paid",
    };
    writeln!(output, "\nAlgorithm: {}, chosen at compile time because {reason}", S::ALGORITHM);
    writeln!(output, "Queue:     {queue}\nTable:     {table}");
    Ok(answer)
}

/// Says how a search was run where the question, and not the costs, chose the algorithm.
pub fn method(output: &mut Output, algorithm: &str) {
    writeln!(output, "\nAlgorithm: {algorithm}");
}

/// Lists a route's moves, each with its cost and the state that it leads to.
pub fn moves<S: Moves>(output: &mut Output, route: Option<&Path<S>>, show: impl Fn(&S) -> String) {
    let Some(route) = route else { return writeln!(output, "\nNo route leads to the goal.") };
    let (start, end) = (show(route.start()), show(route.end()));
    writeln!(output, "\nA cheapest route from {start} to {end} costs {}:", route.cost());
    for (number, step) in (1..).zip(route.steps()) {
        writeln!(
            output,
            "{number:>4}. {:?} to {}, cost {}",
            step.via,
            show(&step.state),
            step.cost
        );
    }
    if route.is_empty() {
        writeln!(output, "  it needs no move");
    }
}

/// A position as the problems count it: row and column, from 1.
pub fn cell(pos: Pos) -> String {
    format!("({}, {})", pos.row + 1, pos.col + 1)
}

/// Shows the text of a picture of a route.
pub fn on_grid(output: &mut Output, picture: &str) {
    writeln!(output, "\nFrom S to E, where * is a jump and the other marks are steps:");
    for row in picture.lines() {
        writeln!(output, "  {row}");
    }
}
