//! Tables and queues that outlive a search.

use std::fmt::{self, Debug};
use std::mem::ManuallyDrop;
use std::sync::{Arc, Mutex};

use super::Search;
use super::a_star::Guided;
use crate::budget::{Budget, lock};
use crate::declare::Moves;
use crate::engine::Reusable;
use crate::error::Outcome;
use crate::run::Outward;
use crate::store::Link;

/// The tables and queues of earlier searches, which [`Search::reusing`] lends to the next.
///
/// It holds no answers, so the world may change between searches, or be another one. A clone is
/// empty. Dropping it frees its memory.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// use search_core::Cache;
///
/// let (mut maze, mut cache) = (Grid::parse("...\n...")?, Cache::new());
/// let (start, goal) = (Walker(Pos::new(0, 0)), Walker(Pos::new(0, 2)));
/// assert_eq!(start.search_in(&maze).reusing(&mut cache).to(goal).cost()?, Some(2));
///
/// maze[Pos::new(0, 1)] = b'#';
/// assert_eq!(start.search_in(&maze).reusing(&mut cache).to(goal).cost()?, Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Cache<S: Moves>(Shelf<S>);

/// A search shares this with its cache. A reference would need `S: 'r`, which `Search` cannot ask.
pub(super) type Shelf<S> = Arc<Mutex<ManuallyDrop<Runs<S>>>>;

/// A run for each engine that a question may use.
pub(super) struct Runs<S: Moves> {
    cost: Kept<Outward<S, S::Cost, (), ()>>,
    path: Kept<Outward<S, S::Cost, (), Link>>,
    guided_cost: Kept<Guided<S, ()>>,
    guided_path: Kept<Guided<S, Link>>,
}

impl<S: Moves> Runs<S> {
    const NONE: Self = Self { cost: None, path: None, guided_cost: None, guided_path: None };
}

/// A run, and the bytes that it holds.
type Kept<R> = Option<Box<(R, u64)>>;

/// A run that has a place in a cache.
pub(super) trait Cached<S: Moves>: Reusable + Sized {
    fn place(runs: &mut Runs<S>) -> &mut Kept<Self>;
}

macro_rules! places {
    ($($field:ident: $run:ty;)*) => {$(
        impl<S: Moves> Cached<S> for $run {
            fn place(runs: &mut Runs<S>) -> &mut Kept<Self> {
                &mut runs.$field
            }
        }
    )*};
}
places! {
    cost: Outward<S, S::Cost, (), ()>;
    path: Outward<S, S::Cost, (), Link>;
    guided_cost: Guided<S, ()>;
    guided_path: Guided<S, Link>;
}

/// Lends `question` the cache's run, or a `new` one that the cache then keeps.
#[inline(never)]
pub(super) fn lend<'r, S: Moves, R: Cached<S>, T>(
    shelf: &Shelf<S>,
    new: impl FnOnce() -> R,
    budget: &mut Budget<'r>,
    question: impl FnOnce(&mut R, &mut Budget<'r>) -> Outcome<T>,
) -> Outcome<T> {
    let mut runs = lock(shelf);
    // The run leaves the cache meanwhile, so a panic in a move drops it. What it holds counts
    // toward `max_memory`, and must leave most of that to this search.
    let kept = R::place(&mut runs).take().filter(|kept| kept.1 <= budget.room() / 2);
    let mut kept = kept.unwrap_or_else(|| Box::new((new(), 0)));
    kept.0.renew();
    budget.claim(kept.1)?;
    let answer = question(&mut kept.0, budget);
    kept.1 = budget.spent().bytes;
    *R::place(&mut runs) = Some(kept);
    answer
}

impl<S: Moves> Cache<S> {
    /// An empty cache.
    #[must_use]
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(ManuallyDrop::new(Runs::NONE))))
    }
}

/// Only the cache drops its runs. If a search could, every state would compile the destructors of
/// all engines, whether or not it has a cache.
impl<S: Moves> Drop for Cache<S> {
    fn drop(&mut self) {
        **lock(&self.0) = Runs::NONE;
    }
}

impl<S: Moves> Default for Cache<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Moves> Clone for Cache<S> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<S: Moves> Debug for Cache<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").finish_non_exhaustive()
    }
}

impl<'w, 'r, S: Moves + 'w> Search<'w, 'r, S> {
    /// Takes the tables and queues from a [`Cache`], and leaves them there for the next search.
    ///
    /// It serves `cost()`, `nearest()`, `path()` and `path_or_closest()`, with or without a
    /// heuristic. The other questions make tables of their own, and a job refuses a cache.
    pub fn reusing(mut self, cache: &'r mut Cache<S>) -> Self {
        self.cache = Some(Arc::clone(&cache.0));
        self
    }
}
