//! Auto traits and variance, which follow from private fields and so break without a sign.

use std::panic::{RefUnwindSafe, UnwindSafe};

use search_core::{
    AStar, Algorithm, Attempt, Backward, Bidirectional, Bottleneck, Cache, Census, Direction,
    Distances, Edge, FlowField, Goal, Graph, GraphError, Grid, GridError, GridPicture, IdaStar,
    Job, Lex, Moves, NearestFirst, Neighbors, Network, Node, Offset, Parallel, ParallelQuery, Path,
    PathTree, Permutations, Pos, Progress, Query, Router, Search, SearchError, ShortestPaths, Step,
    To, Until,
};

use super::{Bare, Floor, FloorMove, implements};

trait Automatic: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Automatic for T {}

fn plain_data() {
    implements!(Algorithm, Permutations, Progress, SearchError, GridError, FloorMove: Automatic);
    implements!(Pos, Offset, Direction, Grid<Bare>, GridPicture, To<Bare>, Until<Bare>: Automatic);
    implements!(Edge, GraphError, Graph<Bare>, Bottleneck<Bare>, Lex<Bare, Bare>: Automatic);
}

fn answers() {
    implements!(Distances<Floor>, PathTree<'_, Floor>, ShortestPaths<Floor>: Automatic);
    implements!(Path<Floor>, Step<Floor>, Neighbors<Floor>: Automatic);
    implements!(Census<Floor>, FlowField<Floor>, Attempt<Floor>, Cache<Floor>: Automatic);
    implements!(Network<Floor>, Router<'_, Floor>: Automatic);
    implements!(Job<Floor>: Send + Sync + Unpin);
}

/// They hold the progress callback, which is only `Send`.
fn searches() {
    implements!(Search<'_, '_, Floor>, NearestFirst<'_, '_, Floor>: Send + Unpin);
    implements!(Query<'_, '_, Floor, Bare>, Bidirectional<'_, '_, Floor>: Send + Unpin);
    implements!(AStar<'_, '_, Floor, Bare, Bare>, IdaStar<'_, '_, Floor, Bare, Bare>: Send + Unpin);
    implements!(Backward<'_, '_, Floor>, Parallel<'_, '_, Floor>: Send + Unpin);
    implements!(ParallelQuery<'_, '_, Floor, Bare>: Send + Unpin);
}

fn iterators(
    grid: &Grid<Bare>,
    distances: &Distances<Floor>,
    path: &Path<Floor>,
    all: &ShortestPaths<Floor>,
    tree: &PathTree<'_, Floor>,
    graph: &Graph<u64>,
) {
    fn automatic(_: impl Automatic) {}

    automatic((grid.positions(), grid.rows(), grid.neighbors(Pos::new(0, 0))));
    automatic((distances.iter(), path.states(), all.states(), all.iter()));
    automatic((path.moves(), all.edges(), tree.iter(), graph.arcs(0)));
}

fn of_any_state<S: Moves + Send, T: Moves + Sync>() {
    implements!(Distances<S>: Send);
    implements!(Distances<T>: Sync);
    implements!(Census<S>, FlowField<S>, Network<S>, Job<S>, Router<'_, T>: Send);
    implements!(Census<T>, FlowField<T>, Network<T>, Job<T>, Router<'_, T>: Sync);
    implements!(Cache<S>: Send + Sync);
}

fn of_any_state_and_move<S: Moves<Move: Send> + Send, T: Moves<Move: Sync> + Sync>() {
    implements!(Path<S>, Step<S>, Neighbors<S>, ShortestPaths<S>, Attempt<S>: Send);
    implements!(Path<T>, Step<T>, Neighbors<T>, ShortestPaths<T>, Attempt<T>: Sync);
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
    implements!(Backward<'w, '_, S>, Parallel<'w, '_, S>, ParallelQuery<'w, '_, S, G>: Send);
}

fn whatever_the_parameter<S: Moves, W>() {
    implements!(Cache<S>: Unpin + UnwindSafe + RefUnwindSafe);
    implements!(Router<'_, S>: Unpin);
    implements!(Node<W>: Automatic);
}

fn unpinned_searches<'w, S: Moves<Cost: Unpin> + Unpin + 'w, G: Unpin>() {
    implements!(Search<'w, '_, S>, Query<'w, '_, S, G>, Bidirectional<'w, '_, S>: Unpin);
    implements!(AStar<'w, '_, S, G, G>, IdaStar<'w, '_, S, G, G>, Backward<'w, '_, S>: Unpin);
    implements!(Parallel<'w, '_, S>, ParallelQuery<'w, '_, S, G>: Unpin);
}

fn sent_iterators<'w, S, G: Goal<S> + Send>(
    [first, second]: [Query<'w, '_, S, G>; 2],
    distances: &Distances<S>,
    tree: &PathTree<'w, S>,
    path: &Path<S>,
    all: &ShortestPaths<S>,
) where
    S: Moves<Move: Send + Sync, World<'w>: Sync> + Send + Sync + 'w,
{
    fn send(_: impl Send) {}
    fn share(_: impl Send + Sync) {}

    send((first.walks(), second.simple_paths()));
    share((distances.iter(), tree.iter(), path.states(), path.moves()));
    share((all.states(), all.edges(), all.iter()));
}

/// Each type has a trait wherever its contents do. Tables also need it of a hidden type, which
/// generic code cannot name.
macro_rules! inherited {
    ($($module:ident: $trait:ident),+) => {$(
        mod $module {
            use super::*;

            fn of_contents<T: $trait>() {
                implements!(Grid<T>, Graph<T>, To<T>, Until<T>, Bottleneck<T>, Lex<T, T>: $trait);
            }

            fn of_state_and_move<S: Moves<Move: $trait> + $trait>() {
                implements!(ShortestPaths<S>: $trait);
            }

            fn of_state_and_cost<S: Moves<Cost: $trait> + $trait>() {
                implements!(Census<S>: $trait);
            }

            fn of_all_three<S: Moves<Move: $trait, Cost: $trait> + $trait>() {
                implements!(Path<S>, Step<S>, Neighbors<S>, Attempt<S>: $trait);
            }
        }
    )+};
}

inherited!(send: Send, sync: Sync, unpin: Unpin, unwind: UnwindSafe, ref_unwind: RefUnwindSafe);

/// These answers outlive the world.
fn owned<S: Moves + 'static>() {
    implements!(Distances<S>, Path<S>, ShortestPaths<S>, Step<S>, Neighbors<S>: 'static);
    implements!(Census<S>, FlowField<S>, Network<S>, Attempt<S>, Cache<S>, Job<S>: 'static);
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
    graph: Graph<&'a str>;
    node: Node<&'a str>;
    bottleneck: Bottleneck<&'a str>;
    lex: Lex<&'a str, &'a str>;
    router: Router<'a, Floor>;
    backward: Backward<'static, 'a, Floor>;
    parallel: Parallel<'static, 'a, Floor>;
    parallel_query: ParallelQuery<'static, 'a, Floor, Bare>;
    ida_star: IdaStar<'static, 'a, Floor, &'a str, &'a str>;
}
