//! Auto traits and variance, which follow from private fields and so break without a sign.

use std::panic::{RefUnwindSafe, UnwindSafe};

use search_core::{
    AStar, Algorithm, Bidirectional, Direction, Distances, Grid, GridError, GridPicture, IdaStar,
    Moves, NearestFirst, Neighbors, Offset, Path, PathTree, Permutations, Pos, Progress, Query,
    Search, SearchError, ShortestPaths, Step, To, Until,
};

use super::{Bare, Floor, FloorMove, implements};

trait Automatic: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Automatic for T {}

fn plain_data() {
    implements!(Algorithm, Permutations, Progress, SearchError, GridError, FloorMove: Automatic);
    implements!(Pos, Offset, Direction, Grid<Bare>, GridPicture, To<Bare>, Until<Bare>: Automatic);
}

fn answers() {
    implements!(Distances<Floor>, PathTree<'_, Floor>, ShortestPaths<Floor>: Automatic);
    implements!(Path<Floor>, Step<Floor>, Neighbors<Floor>: Automatic);
}

/// They hold the progress callback, which is only `Send`.
fn searches() {
    implements!(Search<'_, '_, Floor>, NearestFirst<'_, '_, Floor>: Send + Unpin);
    implements!(Query<'_, '_, Floor, Bare>, Bidirectional<'_, '_, Floor>: Send + Unpin);
    implements!(AStar<'_, '_, Floor, Bare, Bare>, IdaStar<'_, '_, Floor, Bare, Bare>: Send + Unpin);
}

fn iterators(
    grid: &Grid<Bare>,
    distances: &Distances<Floor>,
    path: &Path<Floor>,
    all: &ShortestPaths<Floor>,
) {
    fn automatic(_: impl Automatic) {}

    automatic((grid.positions(), grid.rows(), grid.neighbors(Pos::new(0, 0))));
    automatic((distances.iter(), path.states(), all.states(), all.iter()));
}

fn of_any_state<S: Moves + Send, T: Moves + Sync>() {
    implements!(Distances<S>: Send);
    implements!(Distances<T>: Sync);
}

fn of_any_state_and_move<S: Moves<Move: Send> + Send, T: Moves<Move: Sync> + Sync>() {
    implements!(Path<S>, Step<S>, Neighbors<S>, ShortestPaths<S>: Send);
    implements!(Path<T>, Step<T>, Neighbors<T>, ShortestPaths<T>: Sync);
}

fn of_any_state_and_world<'w, S, T, G: Send, H: Send>()
where
    S: Moves<World<'w>: Sync> + Send + 'w,
    T: Moves<World<'w>: Sync> + Sync + 'w,
{
    implements!(Search<'w, '_, S>, NearestFirst<'w, '_, S>, PathTree<'w, S>: Send);
    implements!(Query<'w, '_, S, G>, Bidirectional<'w, '_, S>: Send);
    implements!(AStar<'w, '_, S, G, H>, IdaStar<'w, '_, S, G, H>: Send);
    implements!(PathTree<'w, T>: Sync);
}

/// These answers outlive the world.
fn owned<S: Moves + 'static>() {
    implements!(Distances<S>, Path<S>, ShortestPaths<S>, Step<S>, Neighbors<S>: 'static);
}

/// Compiles only if each type with `'static` for `'a` may stand for the same type with any `'a`.
macro_rules! covariant {
    ($($name:ident: $type:ty;)+) => {$(
        mod $name {
            use super::*;

            type With<'a> = $type;

            fn shorten<'a>(long: With<'static>) -> With<'a> {
                long
            }
        }
    )+};
}

// The world's lifetime and the state are invariant, since associated types depend on them.
covariant! {
    grid: Grid<&'a str>;
    to: To<&'a str>;
    until: Until<&'a str>;
    search: Search<'static, 'a, Floor>;
    nearest_first: NearestFirst<'static, 'a, Floor>;
    query: Query<'static, 'a, Floor, &'a str>;
    bidirectional: Bidirectional<'static, 'a, Floor>;
    a_star: AStar<'static, 'a, Floor, &'a str, &'a str>;
    ida_star: IdaStar<'static, 'a, Floor, &'a str, &'a str>;
}
