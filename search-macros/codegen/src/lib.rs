//! The logic of `search-core`'s macros, as an ordinary library. This is not a stable API.
//!
//! Each macro parses its input into a model, noting every mistake, and then expands the model.
//! The expansion only describes the declaration: `search-core` makes every decision.

mod moves;
mod space;
mod support;

pub use moves::{moves, stray_step};
use proc_macro2::TokenStream;
pub use space::derive_search_space;

/// What a macro makes of its input.
pub struct Expansion {
    /// The user's item without the helper attributes. Empty for a derive, which leaves it alone.
    pub item: TokenStream,
    /// The items that follow it. After a mistake they are stubs, which keep errors from cascading.
    pub generated: TokenStream,
    /// Every mistake found.
    pub error: Option<syn::Error>,
}

impl Expansion {
    /// The macro's output.
    #[must_use]
    pub fn into_tokens(self) -> TokenStream {
        let mut errors: Vec<_> = self.error.iter().flatten().collect();
        if !self.generated.is_empty() {
            // The stubs hold that one.
            errors.pop();
        }
        let errors = errors.iter().map(support::compile_error);
        let (item, generated) = (self.item, self.generated);
        quote::quote!(#(#errors;)* #item #generated)
    }
}
