//! Compiles and runs the code in the README and in `docs/`, as doctests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("language.md")]
mod language {}

#[cfg(doctest)]
#[doc = include_str!("questions.md")]
mod questions {}

#[cfg(doctest)]
#[doc = include_str!("pictures.md")]
mod pictures {}

#[cfg(doctest)]
#[doc = include_str!("tutorial.md")]
mod tutorial {}

#[cfg(doctest)]
#[doc = include_str!("contests.md")]
mod contests {}

#[cfg(doctest)]
#[doc = include_str!("../search-core/README.md")]
mod package_readme {}

#[cfg(doctest)]
#[doc = include_str!("recipes.md")]
mod recipes {}

#[cfg(doctest)]
#[doc = include_str!("games.md")]
mod games {}

#[cfg(doctest)]
#[doc = include_str!("networks.md")]
mod networks {}

#[cfg(doctest)]
#[doc = include_str!("puzzles.md")]
mod puzzles {}

#[cfg(doctest)]
#[doc = include_str!("scale.md")]
mod scale {}
