//! Which kernels a thread has run, so that tests can prove that they reach each one.

use std::cell::RefCell;
use std::collections::BTreeSet;

thread_local! {
    static RUN: RefCell<BTreeSet<&'static str>> = const { RefCell::new(BTreeSet::new()) };
}

pub(crate) fn trace(kernel: &'static str) {
    RUN.with_borrow_mut(|run| run.insert(kernel));
}

/// The kernels that this thread has run since the last call.
#[allow(clippy::must_use_candidate)]
pub fn kernels_run() -> BTreeSet<&'static str> {
    RUN.take()
}
