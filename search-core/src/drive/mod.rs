//! Drives one engine within its limits.

mod cache;
mod chosen;
mod run;
mod starts;
pub(crate) mod tiny;

pub(crate) use cache::{Kept, Runs};
pub(crate) use chosen::{Chosen, Everywhere, links_of, settle_all};
pub(crate) use run::Run;
pub(crate) use starts::Starts;
