//! The harness and the inputs that the benchmarks share.
//!
//! ```text
//! cargo bench -p search-benches                                  # everything
//! cargo bench -p search-benches --bench contest -- route bishop  # names that contain a word
//! ONCE=declared cargo bench -p search-benches --bench contest -- route
//! ```
//!
//! A workload's full name is `group/name`. `ONCE` runs the named contender once and no other, for
//! a profiler. Callgrind's `--toggle-collect='*::measured'` then leaves out the making of the
//! input.

pub mod input;
pub mod maps;
mod race;
mod report;

pub use race::{Contender, Times, against_loop, against_pathfinding, race};
pub use report::{Workload, is_chosen, report, run_group};

/// Runs and reports a group of workloads, each given as a module with a `run` function.
#[macro_export]
macro_rules! group {
    ($group:ident: $($module:ident),+ $(,)?) => {
        $crate::run_group(stringify!($group), &[$((stringify!($module), $module::run)),+])
    };
}
