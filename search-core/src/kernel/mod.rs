//! Optional engines. Leaving one out changes only the speed.

mod board;
mod shifts;
mod stencil;

pub(crate) use shifts::Shifts;
