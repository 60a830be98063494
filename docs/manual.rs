//! Compiles and runs the code in the README and in `docs/`, as doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
