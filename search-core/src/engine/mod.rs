//! The algorithms, one to a file.
//!
//! Those that go outward from the starts share one shape: `run` settles states, cheapest first,
//! until `goal` accepts one, and the next `run` goes on from there.

mod a_star;
mod bfs;
mod bidirectional;
mod bits;
mod current_path;
mod cursors;
mod dijkstra;
mod flood;
mod ida_star;
mod labels;
mod queue;
mod routes;
mod sieve;
mod trail;
mod zero_one_bfs;

pub(crate) use a_star::a_star;
pub(crate) use bfs::Bfs;
pub(crate) use bidirectional::{Meeting, bidirectional_bfs, bidirectional_dijkstra};
pub(crate) use cursors::Cursors;
pub(crate) use dijkstra::Dijkstra;
pub(crate) use flood::{Flood, Order};
pub(crate) use ida_star::ida_star;
pub(crate) use routes::{Routes, routes};
pub(crate) use trail::{Link, Trail};
pub(crate) use zero_one_bfs::ZeroOneBfs;

use crate::cost::Key;
use crate::limits::Budget;
use crate::moves::{Moves, Problem};

/// What every engine runs in.
pub(crate) struct Context<'w, 'r, S: Moves + 'w> {
    pub problem: Problem<'w, S>,
    pub budget: Budget<'r>,
}

/// A state at its final cost.
#[derive(Clone)]
pub(crate) struct Hit<S> {
    pub state: S,
    pub cost: Key,
    /// Its place in the trail, if one is kept.
    pub link: Link,
}
