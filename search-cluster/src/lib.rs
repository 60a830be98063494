//! Runs a [`search_core`] declaration in several processes, each of which owns a share of the
//! states.
//!
//! Every process runs the same program, and gets the whole answer. The cluster promises memory
//! first and speed second. Its traffic is not encrypted.
//!
//! ```no_run
//! use search_cluster::Cluster;
//! use search_core::prelude::*;
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(SearchSpace, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
//! struct Pancakes(#[within(Permutations)] [u8; 13]);
//!
//! #[moves]
//! impl Pancakes {
//!     #[step(cost = 1)]
//!     fn flip(mut self, #[each(2..=13)] top: usize) -> Self {
//!         self.0[..top].reverse();
//!         self
//!     }
//! }
//!
//! let addresses = vec!["10.0.0.1:7000".parse()?, "10.0.0.2:7000".parse()?];
//! let index = std::env::var("INDEX")?.parse()?;
//! let cluster = Cluster::new(addresses, index).threads(8).secret(std::env::var("SECRET")?);
//! let sorted = Pancakes(std::array::from_fn(|place| place as u8));
//! println!("{:?}", cluster.census(sorted.search())?.layers());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cluster;
mod error;
mod facts;
mod handshake;
mod join;
mod link;
mod mesh;
mod owner;
mod status;
mod workers;

pub use cluster::Cluster;
pub use error::ClusterError;
