//! Problems that are made from others.

mod audited;
mod explored;
mod listed;
mod reversed;
mod two_way;

pub(crate) use audited::Audited;
pub(crate) use explored::Explored;
pub(crate) use listed::{Listed, Vertex};
pub(crate) use reversed::{Reversed, Undone};
pub(crate) use two_way::{Turned, WaysBack};
