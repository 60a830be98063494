//! The macros of `search-core`. Depend on that crate, which re-exports them.

use proc_macro::TokenStream;

/// Makes a struct or an enum a state. It must also be `Clone + Eq + Hash`.
///
/// | attribute | meaning |
/// |---|---|
/// | `#[search(world = Maze)]` | The read-only data that moves and bounds consult. Default `()`. |
/// | `#[search(hashed)]` | Never number the states. For an `Eq` that is not field by field. |
/// | `#[search(crate = path)]` | Where `search-core` is, if the dependency is renamed. |
/// | `#[within(EXPR)]` on a field | A range, a `Grid`, a `Graph`, `Permutations`, `Distinct`, or a tuple or array of bounds. It may use `world`. |
/// | `#[within(EXPR, as = Type)]` | The same for a field that converts to `Type` and back with `From`. |
///
/// A move's result outside the bounds is dropped. Bounds nested inside an unbounded field, such as
/// a `Vec`, are not checked.
///
/// ```
/// # use search_core::prelude::*;
/// #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
/// struct Floor(#[within(0..10)] u8);
/// ```
#[proc_macro_derive(SearchSpace, attributes(search, within))]
pub fn derive_search_space(item: TokenStream) -> TokenStream {
    search_codegen::derive_search_space(item.into()).into_tokens().into()
}

/// Declares the moves of a state, on one inherent `impl` block.
///
/// | attribute | meaning |
/// |---|---|
/// | `#[step(cost = 1)]` | A move. It returns `Self`, or anything that iterates over `Self`. |
/// | `#[step(cost = 1..=9)]` | A move that returns `(Self, cost)`, or iterates over such pairs. |
/// | `#[step(cost = 1, cut_corners = false)]` | A shift that needs every cell of the rectangle between its ends to be valid. |
/// | `#[valid]` | The method that says which states a move may enter. |
/// | `#[each(EXPR)] name: Type` | A parameter that takes every item of `EXPR` in turn. |
/// | `#[elapsed] now: Cost` | A parameter that takes the cost so far. |
///
/// A move takes `&self` or `self`, then optionally the world by reference, then the marked
/// parameters. A move without `self` is a shift, and returns an `Offset` or a `Direction`.
///
/// | option | meaning |
/// |---|---|
/// | `cost_type = f64` | `u64` (the default), `u32`, `i64`, `f64`, `f32` or a `CustomCost`. |
/// | `two_way` | Promises that some move, at any cost, leads back from each move between valid states. |
/// | `reversible` | Promises that some move of the same cost undoes each move. It implies `two_way`. |
/// | `name = Turn`, `derive(Copy, Eq)` | The move enum's name, and more derives for it. |
/// | `crate = path` | Where `search-core` is, if the dependency is renamed. |
///
/// Under either promise, walls must fail `#[valid]`, and no move may take `#[elapsed]`. A wall that
/// only the move tests is a valid state with ways out and none in.
///
/// ```
/// # use search_core::prelude::*;
/// # #[derive(SearchSpace, Clone, PartialEq, Eq, Hash)]
/// # struct Floor(#[within(0..10)] u8);
/// #[moves]
/// impl Floor {
///     #[step(cost = 1)]
///     fn climb(&self) -> Self {
///         Self(self.0 + 1)
///     }
/// }
/// ```
#[proc_macro_attribute]
pub fn moves(options: TokenStream, item: TokenStream) -> TokenStream {
    search_codegen::moves(options.into(), item.into()).into_tokens().into()
}

/// Marks a move inside a [`#[moves]`](macro@moves) block. Anywhere else it is an error.
#[proc_macro_attribute]
pub fn step(_: TokenStream, item: TokenStream) -> TokenStream {
    search_codegen::stray_step(item.into()).into_tokens().into()
}
