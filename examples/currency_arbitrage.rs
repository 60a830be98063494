//! Currency arbitrage.
//!
//! Each trade turns one currency into another at a known rate. Is there a round of trades that ends
//! with more than it began with?

mod common;

use common::{Input, Line, Output, Problem, Result, explain};
use search_core::{Graph, prelude::*};

/// Rates multiply, so their logarithms add up. A cost is one of those in millionths of millionths.
const SCALE: f64 = 1e12;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Graph<f64>)]
struct Currency(#[within(world)] usize);

#[moves(cost_type = i64)]
impl Currency {
    /// A rate above 1 has a negative cost. Rounding up keeps a fair round from seeming to gain.
    #[step(cost = ..)]
    #[allow(clippy::cast_possible_truncation)]
    fn trade(&self, rates: &Graph<f64>) -> impl Iterator<Item = (Self, i64)> {
        rates.arcs(self.0).map(|(to, rate)| (Self(to), (-rate.ln() * SCALE).ceil() as i64 + 1))
    }
}

const _: () = assert!(matches!(Currency::ALGORITHM, Algorithm::BellmanFord));

fn solve(input: Input, output: &mut Output) -> Result {
    let (names, rates) = read(input)?;
    let search = Search::new_in((0..rates.len()).map(Currency), &rates);
    let Some(round) = search.negative_cycle()? else {
        writeln!(output, "no arbitrage");
        return Ok(());
    };
    let mut amount = 1.0;
    for (from, to) in round.states().zip(round.states().skip(1)) {
        let rate =
            rates.arcs(from.0).filter(|arc| arc.0 == to.0).fold(0.0, |best, arc| arc.1.max(best));
        writeln!(output, "{amount:.6} {} buys {:.6} {}", names[from.0], amount * rate, names[to.0]);
        amount *= rate;
    }
    if output.explains {
        explain::method(
            output,
            "Bellman-Ford, chosen at compile time because a cost may be negative",
        );
    }
    Ok(())
}

fn read(mut input: Input<'_>) -> Result<(Vec<&str>, Graph<f64>)> {
    if input.clone().next().is_some_and(is_heading) {
        input.next();
    }
    input.clone().line("the first trade")?;
    let (mut names, mut numbers) = (Vec::new(), std::collections::HashMap::new());
    let mut trades = Vec::new();
    for mut line in input.map(Line::or_row) {
        let [from, to] =
            [line.word("the currency sold")?, line.word("the currency bought")?].map(|name| {
                *numbers.entry(name.to_uppercase()).or_insert_with(|| {
                    names.push(name);
                    names.len() - 1
                })
            });
        trades.push((from, to, line.number("the rate", 1e-9..=1e9)?));
        line.end()?;
    }
    let rates = Graph::directed(names.len(), trades)?;
    Ok((names, rates))
}

/// Whether the third column is headed `rate`.
fn is_heading(line: Line<'_>) -> bool {
    let mut row = line.or_row();
    row.word("").and(row.word("")).and(row.keyword("rate")).is_ok()
}

const PROBLEM: Problem = Problem {
    name: "currency_arbitrage",
    about: "Prints a round of trades that ends with more than it began with, or `no arbitrage`.\n\n\
            Input: a trade a line: the currency sold, the currency bought, and how much of that one\n\
            unit buys, from 1e-9 to 1e9. Spaces, commas or semicolons separate them, and case does\n\
            not matter. A first line whose third column is `rate` is a heading.",
    sample: "USD EUR 0.92\n\
             EUR USD 1.08\n\
             EUR GBP 0.86\n\
             GBP USD 1.27\n\
             USD JPY 151\n",
};

fn main() -> std::process::ExitCode {
    PROBLEM.run(solve)
}
