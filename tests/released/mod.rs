//! The released API, which must keep compiling as it is.
//!
//! Most of this is checked by the compiler alone. A generic function here states the weakest bounds
//! that the release needs, so a new bound breaks it. Add to these files, and never loosen them.
//!
//! The cluster's API and flags are pinned in its own tests, the examples' flags in
//! `programs/flags.rs`, and the bundler's in its `tests/bundles/command.rs`.

#![allow(dead_code, reason = "a function that is never called is still checked")]
#![allow(
    clippy::type_complexity,
    clippy::extra_unused_lifetimes,
    reason = "signatures are spelt out"
)]

mod auto_traits;
mod costs;
mod errors;
mod games;
mod graphs;
mod grids;
mod scale;
mod searches;

use search_core::prelude::*;

type Found<T> = Result<Option<T>, SearchError>;

/// `implements!(Pos, Offset: Copy + Ord)` compiles only if each type has those traits.
macro_rules! implements {
    ($($type:ty),+: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}
use implements;

/// It has only the traits that a state must have.
#[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
struct Floor(#[within(0..10)] i32);

#[moves(reversible)]
impl Floor {
    #[step(cost = 1)]
    fn climb(&self, #[each([-1, 1])] by: i32) -> Self {
        Self(self.0 + by)
    }
}

/// A type with no trait but the automatic ones.
struct Bare;

mod prelude {
    #![allow(unused_imports)]

    use search_core::prelude::{
        Algorithm, Direction, Grid, Moves, Offset, Permutations, Pos, Search, SearchError,
        SearchSpace, Searchable, moves, step,
    };
}

mod root {
    #![allow(unused_imports)]

    use search_core::{
        AStar, Algorithm, Bidirectional, Cost, Direction, Distances, Goal, Grid, GridError,
        GridPicture, IdaStar, Moves, NearestFirst, Neighbors, Offset, Path, PathTree, Permutations,
        Pos, Progress, Query, Search, SearchError, SearchSpace, Searchable, ShortestPaths, Step,
        To, Until, moves, step,
    };
    use search_core::{
        Attempt, Backward, Bottleneck, Cache, Census, CustomCost, Edge, FlowField, Graph,
        GraphError, Job, Lex, Network, Node, Parallel, ParallelQuery, Router, Weight,
    };
}
