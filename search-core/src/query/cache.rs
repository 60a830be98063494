//! Tables and queues that outlive a search.

use std::fmt::{self, Debug};
use std::mem::ManuallyDrop;
use std::sync::{Arc, Mutex};

use super::Search;
use crate::declare::Moves;
use crate::drive::Runs;
use crate::limits::lock;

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
pub struct Cache<S: Moves>(SharedRuns<S>);

/// A search shares this with its cache. A reference would need `S: 'r`, which `Search` cannot ask.
pub(super) type SharedRuns<S> = Arc<Mutex<ManuallyDrop<Runs<S>>>>;

impl<S: Moves> Cache<S> {
    /// An empty cache.
    #[must_use]
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(ManuallyDrop::new(Runs::new()))))
    }
}

/// Only the cache drops its runs. If a search could, every state would compile the destructors of
/// all engines, whether or not it has a cache.
impl<S: Moves> Drop for Cache<S> {
    fn drop(&mut self) {
        **lock(&self.0) = Runs::new();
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
