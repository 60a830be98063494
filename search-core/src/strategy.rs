//! Every threshold and switch, each with its reason. None changes an answer's cost.

use crate::cost::{Algorithm, Arithmetic, Key, Keyed};
use crate::limits::Budget;
use crate::problem::Problem;
use crate::space::{Bounds, SearchSpace};

// A kernel changes only the speed, so a bundle that lacks the room may turn its switch off. They
// stand in order of their worth for each byte.

/// Finds trips on a map of eight ways by jump point search.
pub(crate) const JUMP_POINTS_KERNEL: bool = true;
/// Searches by shift moves on the numbers of cells.
pub(crate) const SHIFTS_KERNEL: bool = true;
/// Expands wide layers without a branch on whether a result is new.
pub(crate) const BRANCHLESS_KERNEL: bool = true;
/// Loads the arcs of the next states of a large graph early, where there is no goal.
pub(crate) const LOOK_AHEAD_KERNEL: bool = true;
/// Searches at most 64 states without a queue.
pub(crate) const TINY_KERNEL: bool = true;
/// Looks up a layer's results in batches, so that their cache misses overlap.
pub(crate) const BATCHED_KERNEL: bool = true;
/// Keeps the flat index of A* for the thread's next search.
pub(crate) const SCRATCH_KERNEL: bool = true;

/// Whether any kernel may expand a layer in place of the engine.
pub(crate) const HAS_LAYER_KERNELS: bool = BRANCHLESS_KERNEL || LOOK_AHEAD_KERNEL || BATCHED_KERNEL;

/// Whether layers can order the states, so that no priority queue is needed.
pub(crate) const fn is_layered<P: Problem>() -> bool {
    matches!(P::COSTS.algorithm, Algorithm::Bfs | Algorithm::ZeroOneBfs)
}

/// The key of the dearest move, counted from that of zero.
const fn dearest<P: Problem>() -> Key {
    P::COSTS.most.saturating_sub(P::Cost::ZERO_KEY)
}

/// How many consecutive keys the ring of buckets holds.
pub(crate) const RING: usize = 256;

/// Whether every move is so cheap that its result fits the ring, which never sorts.
pub(crate) const fn suits_ring<P: Problem>() -> bool {
    tries_ring::<P>() && dearest::<P>() < RING as Key
}

/// Whether A* offers its results to the ring first. A planner's costs are small whatever it declares.
pub(crate) const fn tries_ring<P: Problem>() -> bool {
    P::Cost::HAS_KEYS && P::Cost::WHOLE
}

/// Whether Dijkstra's algorithm keeps its labels in 4 bytes and not in 8. Under such cheap moves,
/// only a path of a million steps can outgrow them.
pub(crate) const fn has_narrow_labels<P: Problem>() -> bool {
    size_of::<P::Cost>() <= 4 || (P::Cost::ZERO_KEY == 0 && dearest::<P>() < 4096)
}

/// A flat table this small is cheaper to clear than the first hashed one is to fill.
pub(crate) const TINY_TABLE: u64 = 16 << 10;

/// A table of so many states takes a few megabytes.
pub(crate) const SMALL_TABLE: u64 = 1 << 22;

/// A table that is reused is chosen as if for this many states, since many searches share its cost.
pub(crate) const STATES_OF_A_CACHE: u64 = 1 << 20;

/// The most memory that a thread keeps between searches without being asked to.
pub(crate) const SCRATCH_BYTES: u64 = 8 << 20;

/// Whether a flat table of `bytes` is better than a hashed one of `hashed_bytes`, for so many states.
///
/// A search starts hashed, so that a small one never pays for large bounds.
#[inline]
pub(crate) fn flat_pays(bytes: u64, states: u64, hashed_bytes: u64, budget: &Budget<'_>) -> bool {
    // Hashing one state takes as long as clearing 2 KiB in the cache, or 256 bytes of new pages.
    let is_faster = bytes <= (TINY_TABLE + 2048 * states).min((1 << 20) + 256 * states);
    // A judge's memory limit must not be lost to speed: the table stays small or near the size of
    // the hashed one, and leaves half of the room to the queue.
    let is_modest = bytes <= (24 << 20).max(2 * hashed_bytes) && bytes <= budget.room() / 2;
    let is_smaller = bytes <= hashed_bytes.min(budget.room());
    ((is_faster && is_modest) || is_smaller) && isize::try_from(bytes).is_ok()
}

/// Clearing the place of one state takes about as long as clearing this many bytes in a row.
pub(crate) const BYTES_PER_CLEARED_STATE: usize = 128;

/// How much work a search does before its table and its kernels are considered again.
#[inline]
pub(crate) fn work_until_review(states: u64, is_flat: bool) -> u64 {
    if is_flat { 2048 } else { (states / 2).clamp(32, 2048) }
}

/// The most states of a layer that are expanded before their results are tested for a goal.
pub(crate) const CHUNK: usize = 64;
/// How many states a count of paths expands between two pauses. Their arcs stay in the cache.
pub(crate) const COUNTED_CHUNK: u64 = 256;
/// No kernel earns back its call on fewer states of a layer.
pub(crate) const WIDE_LAYER: usize = 8;
/// No kernel earns back its setting up in a search of fewer states.
pub(crate) const LONG_SEARCH: u64 = 2000;
/// A hashed table of fewer states stays in the cache, so batches gain nothing.
pub(crate) const CACHED_STATES: usize = 1 << 13;

/// Whether states are so small and plain that writing every result costs less than a branch.
pub(crate) const fn is_plain<S>() -> bool {
    size_of::<S>() <= 32 && !std::mem::needs_drop::<S>()
}

/// Whether a state's neighbours lie far apart in a flat table. An array of bytes is a puzzle's
/// board, and one move changes its number altogether. Wider fields change by little.
pub(crate) const fn is_scattered<S>() -> bool {
    size_of::<S>() >= 8 && align_of::<S>() == 1
}

/// Whether a field has so many values that it is likely a node of a graph outside the cache.
pub(crate) fn is_large_graph<S: SearchSpace>(bounds: &Bounds<S>) -> bool {
    Bounds::<S>::NUMBERED && bounds.longest_side() > 1 << 14
}

/// Whether to mark states in bytes. Those must stay in the cache, though on a grid only the rows of
/// the frontier need to. A search that `hands_over` to the kernel for shifts soon needs no marks.
#[inline]
pub(crate) fn suits_byte_marks<S: SearchSpace>(bounds: &Bounds<S>, hands_over: bool) -> bool {
    let (count, is_local) = (bounds.combinations(), !is_large_graph(bounds));
    count <= SMALL_TABLE / 8 || (count <= SMALL_TABLE && is_local && !(SHIFTS_KERNEL && hands_over))
}

/// Whether the kernel for shifts should take over a search on a grid of so many cells.
///
/// It first asks `#[valid]` about every cell, which a short search never earns back. It also works
/// in batches, so the few states that wait in a corridor gain nothing.
pub(crate) fn suits_shifts(cells: u64, discovered: u64, waiting: usize) -> bool {
    discovered >= cells / 256 && waiting >= 16
}

/// How many cells jump point search scans in one line before it queues the cell that it has come to.
///
/// A search that heads straight for its goal should not scan a whole open field. One that has had
/// to make a `detour` of so many steps, or many expansions, will need the cells around it anyway.
#[inline]
pub(crate) fn scan_length(detour: f64, expansions: u32) -> u32 {
    (1 + expansions / 2).saturating_add((4.0 * detour) as u32).min(256)
}

/// Under `two_way`, a state with more moves is a hub, whose steps are worth keeping.
pub(crate) const HUB_MOVES: usize = 64;
/// Keeping a hub's steps takes about as long as running its moves so many times.
pub(crate) const HUB_SCANS: u32 = 16;
/// How many pairs of neighbours such a search remembers, so as not to run the moves of both twice.
pub(crate) const RECENT_PAIRS: usize = 1024;

/// How many recent states IDA* keeps, and in how many bytes at most. A larger table leaves the
/// cache, which costs a puzzle with few repeats more than it saves.
pub(crate) const RECENT_STATES: u64 = 4096;
pub(crate) const RECENT_BYTES: u64 = 1 << 20;

/// A thinner layer is expanded on one thread, since waking the others would take longer.
#[cfg(feature = "rayon")]
pub(crate) const THICK_LAYER: usize = 2048;
