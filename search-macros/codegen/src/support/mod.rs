//! What both macros need.

mod errors;
mod generics;
mod options;
mod tokens;

pub use errors::{Errors, compile_error, poison};
pub use generics::{state_generics, world_type};
pub use options::{Key, default_crate, parse_options};
pub use tokens::{generated, hot, keep_precedence, mentions, name_of, relocated, rewrite};
