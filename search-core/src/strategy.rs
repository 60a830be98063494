//! Every choice of engine, table and kernel, each with its reason. None changes an answer's cost.

use crate::budget::Budget;
use crate::cost::{Algorithm, Arithmetic, Key};
use crate::engine::Kind;
use crate::problem::Problem;
use crate::store::{Layout, Width};

/// Whether layers can order the states, so that no priority queue and no labels are needed.
pub(crate) const fn is_layered<P: Problem>() -> bool {
    matches!(P::COSTS.algorithm, Algorithm::Bfs | Algorithm::ZeroOneBfs)
}

/// The engine, its queue and its table, in words.
pub(crate) const fn words<P: Problem>(kind: Kind, is_flat: bool) -> &'static str {
    macro_rules! with_table {
        ($words:literal) => {
            if is_flat { concat!($words, "; flat") } else { concat!($words, "; hashed") }
        };
    }
    match (kind, P::COSTS.algorithm) {
        (Kind::Layers, Algorithm::Bfs) => with_table!("BFS; layers"),
        (Kind::Layers, _) => with_table!("0-1 BFS; layers, each closed under the free moves"),
        #[cfg(not(omit = "shift_kernel"))]
        (Kind::Shifts, _) => with_table!("the kernel for shifts; layers"),
        (Kind::Dijkstra, _) => with_table!("Dijkstra; a radix heap"),
        (Kind::AStar, _) => with_table!("A*; a radix heap"),
    }
}

/// Whether an engine's flat table may have cells of this width.
///
/// Layers only write their labels, so any width costs them nothing. The best-first loop is compiled
/// once for each width, so it gets the two that suit the declared costs.
pub(crate) const fn allows<P: Problem>(kind: Kind, width: Width) -> bool {
    let (small_steps, wide) = (P::COSTS.most < 256, size_of::<P::Cost>() > 4);
    match width.0 {
        _ if !P::Cost::WHOLE => width.0 as usize == size_of::<P::Cost>(),
        _ if kind.is_layered() => true,
        2 => small_steps,
        4 => true,
        8 => !small_steps && wide,
        _ => false,
    }
}

/// What is known of a search when its table is chosen.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub kind: Kind,
    /// Whether the table keeps costs.
    pub labels: bool,
    pub states: u64,
    /// The bytes that those states take when they are hashed.
    pub hashed_bytes: u64,
    /// The greatest key that the table must hold at once.
    pub greatest: Key,
}

/// A flat table this small is cheaper to clear than the first hashed one is to fill.
const TINY: u64 = 16 << 10;

/// The layout of a flat table, where that serves a search better than hashing.
///
/// A search starts hashed, so that a small one never pays for large bounds.
pub(crate) fn flat_table<P: Problem>(
    problem: &P,
    needs: Needs,
    budget: &Budget<'_>,
) -> Option<Layout> {
    let states = problem.bounds().count()?;
    let marks = needs.kind.is_layered();
    let layout = |greatest: Key| {
        let fits = |&width: &Width| allows::<P>(needs.kind, width) && greatest <= width.most();
        let width = if needs.labels { Some(Width::ALL.into_iter().find(fits)?) } else { None };
        Some(Layout { states, marks, width })
    };
    // Widening copies the table, so it starts with room for costs to grow. Until moves have been
    // made only their declared costs tell how much room, and a tiny table can afford the most.
    let growth = if needs.greatest == 0 { P::COSTS.most } else { needs.greatest };
    let roomy = layout(growth.saturating_mul(8).min(P::Cost::MAX_KEY - 2).max(needs.greatest));
    let roomy = roomy.filter(|it| needs.greatest > 0 || it.bytes() <= TINY);
    let layout = roomy.filter(|it| it.bytes() <= budget.room() / 2).or(layout(needs.greatest))?;
    pays(layout, needs, budget).then_some(layout)
}

/// The same for a table from states to their places in a list.
pub(crate) fn flat_index(count: Option<u64>, needs: Needs, budget: &Budget<'_>) -> Option<Layout> {
    let width = Width::ALL.into_iter().find(|width| needs.greatest <= width.most());
    Some(Layout { states: count?, marks: false, width }).filter(|&it| pays(it, needs, budget))
}

/// Whether a flat table is better than a hashed one.
#[inline]
fn pays(layout: Layout, needs: Needs, budget: &Budget<'_>) -> bool {
    let bytes = layout.bytes();
    // Hashing one state takes as long as clearing 2 KiB in the cache, or 128 bytes of new pages.
    let is_faster = bytes <= (TINY + 2048 * needs.states).min((1 << 20) + 128 * needs.states);
    // A judge's memory limit must not be lost to speed: the table stays small or near the size of
    // the hashed one, and leaves half of the room to the queue.
    let is_modest = bytes <= (16 << 20).max(2 * needs.hashed_bytes) && bytes <= budget.room() / 2;
    let is_smaller = bytes <= needs.hashed_bytes.min(budget.room());
    ((is_faster && is_modest) || is_smaller) && isize::try_from(bytes).is_ok()
}

/// How much work a search does before its table and its kernel are considered again.
#[inline]
pub(crate) fn work_until_review(states: u64, is_flat: bool) -> u64 {
    (states / 2).max(if is_flat { 1024 } else { 16 })
}

/// Whether the kernel for shifts should take over a search on a grid of so many cells.
///
/// It first asks `#[valid]` about every cell, which a short search never earns back. It also works
/// in batches, so the few states that wait in a corridor gain nothing.
#[cfg(not(omit = "shift_kernel"))]
pub(crate) fn suits_shift_kernel(cells: u64, discovered: u64, waiting: usize) -> bool {
    discovered >= cells / 256 && waiting >= 16
}
