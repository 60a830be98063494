//! The copy of `search-core` that goes into a bundle.
//!
//! Nothing here knows a name of the library. Its source is configured for a choice of parts, cut
//! into an outline, and printed without the nodes that the solution cannot reach.

mod configure;
mod impls;
mod mentions;
mod outline;
mod parts;
mod print;
mod reach;
mod scopes;
mod source;

use anyhow::Result;
use proc_macro2::TokenStream;

pub use parts::Part;
pub use reach::Shaking;
pub use source::SOURCES;

use crate::minify::{minify, strip};
use mentions::Mentions;
use outline::Outline;

/// The workspace pins the library to the command's own version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The name of the library's crate, and of the module that stands for it in a bundle.
pub const NAME: &str = "search_core";

#[derive(Default)]
pub struct Library {
    /// The whole crate, with its modules inlined.
    tokens: TokenStream,
    /// The same with the attributes that word the compiler's errors.
    advising: TokenStream,
    pub parts: Vec<Part>,
}

impl Library {
    pub fn new(files: source::Files<'_>) -> Result<Self> {
        let tokens = source::load(files)?;
        let parts = parts::find(&tokens, source::file(files, "parts.txt").unwrap_or_default())?;
        Ok(Self { tokens: strip(tokens.clone(), &[]), advising: tokens, parts })
    }

    /// The module that serves `solution`, without the parts in `omitted`.
    pub fn text(
        &self,
        solution: &TokenStream,
        omitted: &[&str],
        shaking: Shaking,
    ) -> Result<String> {
        // The whole library explains the solution's mistakes, so it keeps its advice.
        let tokens = if shaking == Shaking::Off { &self.advising } else { &self.tokens };
        let items = configure::configure(tokens.clone(), omitted)?;
        let outline = Outline::new(items, Mentions::of(solution.clone()));
        let code = minify(print::print(&outline, &reach::reach(&outline, shaking)));
        let (licence, hash) = (env!("CARGO_PKG_LICENSE"), &env!("LIBRARY_HASH")[..12]);
        Ok(format!(
            "\n// search-core {VERSION}, a shortest-path library: the parts that this program uses.\n\
             // Licence: {licence}. Source hash: {hash}.\n\
             #[allow(warnings, unused, clippy::all, clippy::pedantic)]\n{code}"
        ))
    }
}
