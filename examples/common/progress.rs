//! Progress bars. They draw on standard error, and only where that is a terminal.

use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use search_core::Progress;

pub trait Report: FnMut(&Progress) -> ControlFlow<()> + Send {}

impl<F: FnMut(&Progress) -> ControlFlow<()> + Send> Report for F {}

/// For a search that will discover so many states.
pub fn counting(states: u64) -> impl Report {
    let bar = bar(states, "{wide_bar} {human_pos}/{human_len} states, {msg}");
    move |so_far: &Progress| {
        bar.set_position(so_far.states);
        bar.set_message(format!("depth {}", so_far.cost));
        ControlFlow::Continue(())
    }
}

/// For `prepare()`, which reports the share that is done as its cost.
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss)]
pub fn preparing() -> impl Report {
    let bar = bar(100, "{wide_bar} {percent}% prepared, {msg}");
    move |so_far: &Progress| {
        bar.set_position((100.0 * so_far.cost) as u64);
        bar.set_message(format!("{} states", so_far.states));
        ControlFlow::Continue(())
    }
}

fn bar(len: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::new(len).with_style(style).with_finish(ProgressFinish::AndClear)
}
