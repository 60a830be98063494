//! A search under each limit, for `wasm32-unknown-unknown`, which has no clock. `.ci/wasm` runs it.

use std::ops::ControlFlow;
use std::time::Duration;

use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Even(u64);

#[moves]
impl Even {
    #[step(cost = 1)]
    fn next(&self) -> Self {
        Self(self.0 + 2)
    }
}

fn main() {
    let search = || Even(0).search();
    let error = |search: Search<Even>| search.to(Even(1)).cost().unwrap_err();
    assert_eq!(search().max_cost(9).distances().unwrap().len(), 10);
    assert!(matches!(error(search().max_states(99)), SearchError::StateLimit { .. }));
    assert!(matches!(error(search().max_memory(1 << 20)), SearchError::MemoryLimit { .. }));

    let refusal = error(search().timeout(Duration::from_secs(1)));
    assert!(
        matches!(&refusal, SearchError::InvalidArgument { reason, .. } if reason.contains("clock"))
    );

    let mut reports = Vec::new();
    let watched = search().on_progress(|progress| {
        reports.push(progress.states);
        if reports.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(watched.distances(), Err(SearchError::Cancelled { .. })));
    assert!(reports[1] >= 100_000 && reports[2] >= reports[1] + 100_000);
}
