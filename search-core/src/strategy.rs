//! Every choice of engine, table and kernel, each with its reason. None changes an answer's cost.

use crate::budget::Budget;
use crate::cost::{Algorithm, Arithmetic, Key, Keyed};
use crate::engine::Kind;
use crate::problem::Problem;
use crate::store::{Hashed, Layout, TwoBits, Width};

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
        (Kind::Dijkstra, _) if !P::Cost::HAS_KEYS => with_table!("Dijkstra; a binary heap"),
        (Kind::AStar, _) if !P::Cost::HAS_KEYS => with_table!("A*; a binary heap"),
        (Kind::Dijkstra, _) => with_table!("Dijkstra; a radix heap"),
        (Kind::AStar, _) => with_table!("A*; a radix heap"),
    }
}

/// The key of the dearest move, counted from that of zero.
const fn dearest<P: Problem>() -> Key {
    P::COSTS.most.saturating_sub(P::Cost::ZERO_KEY)
}

/// Whether an engine's loop is compiled for cells of this width. `labels` says whether it keeps
/// costs.
///
/// Each width is one more copy of the user's moves, so an engine gets those that suit the declared
/// costs. Layers use cells for small tables only, and marks for the rest.
pub(crate) const fn has_loop_for<P: Problem>(kind: Kind, labels: bool, width: Width) -> bool {
    let (small_steps, bytes) = (dearest::<P>() < 256, size_of::<P::Cost>());
    match width.0 {
        // The kernel for shifts takes over from marks.
        _ if kind.is_layered() && P::COSTS.shifts => false,
        _ if !P::Cost::HAS_KEYS => false,
        _ if !labels => width.0 == 1,
        _ if !P::Cost::WHOLE => width.0 as usize == bytes,
        4 => true,
        2 => small_steps,
        8 => !small_steps && bytes > 4 && !kind.is_layered(),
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
    /// The greatest key that the table must hold at once, counted from the table's base.
    pub greatest: Key,
}

/// A flat table this small is cheaper to clear than the first hashed one is to fill.
const TINY: u64 = 16 << 10;
/// A table this small stays in the cache.
const CACHED: u64 = 2 << 20;

/// A table that is reused is chosen as if for this many states, since many searches share its cost.
pub(crate) const STATES_OF_A_CACHE: u64 = 1 << 20;

/// The layout of a flat table, where that serves a search better than hashing.
///
/// A search starts hashed, so that a small one never pays for large bounds.
pub(crate) fn flat_table<P: Problem>(
    problem: &P,
    needs: Needs,
    budget: &Budget<'_>,
) -> Option<Layout> {
    let states = problem.bounds().count().filter(|&count| count > 0)?;
    let layout = |greatest: Key| {
        if !P::Cost::HAS_KEYS {
            let width = Width(size_of::<P::Cost>().try_into().ok()?);
            return Some(Layout { states, marks: true, width: Some(width) });
        }
        let greatest = if needs.labels { greatest } else { 0 };
        let mut widths = Width::ALL.into_iter().filter(|width| greatest <= width.most());
        let width = widths.clone().find(|&it| has_loop_for::<P>(needs.kind, needs.labels, it));
        let plain = width.map(|_| Layout { states, marks: false, width });
        if !needs.kind.is_layered() || plain.is_some_and(|it| it.bytes() <= CACHED) {
            return plain;
        }
        // Marks take more instructions than cells, and an eighth of the cache.
        let width = if needs.labels { Some(widths.next()?) } else { None };
        Some(Layout { states, marks: true, width })
    };
    // Widening copies the table, so it starts with room for costs to grow. Until moves have been
    // made only their declared costs tell how much room, and a tiny table can afford the most.
    let growth = if needs.greatest == 0 { dearest::<P>() } else { needs.greatest };
    let roomy = layout(growth.saturating_mul(8).min(P::Cost::MAX_KEY - 2).max(needs.greatest));
    let roomy = roomy.filter(|it| needs.greatest > 0 || it.bytes() <= TINY);
    let layout = roomy.filter(|it| it.bytes() <= budget.room() / 2).or(layout(needs.greatest))?;
    flat_pays(layout.bytes(), needs.states, needs.hashed_bytes, budget).then_some(layout)
}

/// The layout of a flat table for labels that are all known, where that is better than hashing.
pub(crate) fn finished_table(count: u64, needs: Needs, budget: &Budget<'_>) -> Option<Layout> {
    let width = Width::ALL.into_iter().find(|width| needs.greatest <= width.most())?;
    let layout = Layout { states: count, marks: false, width: Some(width) };
    flat_pays(layout.bytes(), needs.states, needs.hashed_bytes, budget).then_some(layout)
}

/// Whether a flat table of `bytes` is better than a hashed one, for so many states.
#[inline]
pub(crate) fn flat_pays(bytes: u64, states: u64, hashed_bytes: u64, budget: &Budget<'_>) -> bool {
    // Hashing one state takes as long as clearing 2 KiB in the cache, or 128 bytes of new pages.
    let is_faster = bytes <= (TINY + 2048 * states).min((1 << 20) + 128 * states);
    // A judge's memory limit must not be lost to speed: the table stays small or near the size of
    // the hashed one, and leaves half of the room to the queue.
    let is_modest = bytes <= (16 << 20).max(2 * hashed_bytes) && bytes <= budget.room() / 2;
    let is_smaller = bytes <= hashed_bytes.min(budget.room());
    ((is_faster && is_modest) || is_smaller) && isize::try_from(bytes).is_ok()
}

/// The count of the bounds, and the states from which a census should keep two bits for each.
///
/// Until then its states may yet prove sparse. By then the table takes 16 times the memory that
/// hashing has, so little work is lost by starting again.
pub(crate) fn two_bits_after<P: Problem>(problem: &P, room: u64) -> Option<(u64, u64)> {
    let count =
        problem.bounds().count().filter(|_| matches!(P::COSTS.algorithm, Algorithm::Bfs))?;
    let bytes = Some(TwoBits::bytes(count)).filter(|&bytes| bytes <= room)?;
    Some((count, bytes.saturating_sub(TINY) / (Hashed::<P::State, ()>::bytes(1024) / 64)))
}

/// A thinner layer is expanded on one thread, since waking the others would take longer.
#[cfg(feature = "rayon")]
pub(crate) const THICK_LAYER: usize = 2048;

/// How much work a search does before its table and its kernel are considered again.
#[inline]
pub(crate) fn work_until_review(states: u64, is_flat: bool) -> u64 {
    if is_flat { 2048 } else { (states / 2).clamp(64, 2048) }
}

/// Whether the kernel for shifts should take over a search on a grid of so many cells.
///
/// It first asks `#[valid]` about every cell, which a short search never earns back. It also works
/// in batches, so the few states that wait in a corridor gain nothing.
#[cfg(not(omit = "shift_kernel"))]
pub(crate) fn suits_shift_kernel(cells: u64, discovered: u64, waiting: usize) -> bool {
    discovered >= cells / 256 && waiting >= 16
}
