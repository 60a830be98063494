//! What a declaration and its questions need: `use search_core::prelude::*;`.
//!
//! [`Path`](crate::Path), [`Query`](crate::Query) and the other answers stay at the crate root,
//! because they would collide with `std::path::*` and with game engines' preludes.

#[cfg(feature = "macros")]
pub use search_macros::{moves, step};

pub use crate::{
    Algorithm, Direction, Grid, Moves, Offset, Permutations, Pos, Search, SearchError, SearchSpace,
    Searchable,
};
