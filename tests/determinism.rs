//! The hasher's seed is random, and no answer or order depends on it.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use search_core::prelude::*;

use crate::support::in_child_process;

/// Unbounded, so it is hashed, and with many equally cheap paths.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Knight(i64, i64);

#[moves(reversible)]
impl Knight {
    #[step(cost = 2)]
    fn leap(&self, #[each([-2, -1, 1, 2])] by: i64) -> [Self; 2] {
        [1, -1].map(|side| Self(self.0 + by, self.1 + side * (3 - by.abs())))
    }

    #[step(cost = 3)]
    fn walk(&self) -> [Self; 2] {
        [Self(self.0 + 1, self.1), Self(self.0 - 1, self.1)]
    }
}

#[test]
fn every_process_gives_the_same_paths_in_the_same_order() {
    let outputs = [(); 2].map(|()| {
        in_child_process("", || {
            let search = || Search::new([Knight(0, 0), Knight(1, 1)]).max_cost(12);
            let query = || search().to(Knight(7, 5));
            let all = query().shortest_paths().unwrap().unwrap();
            let listings = (search().distances(), search().nearest_first().collect::<Vec<_>>());
            let paths =
                [query().path(), query().bidirectional().path(), query().heuristic(|_| 0).path()];
            let ties = (all.iter().collect::<Vec<_>>(), all.states().collect::<Vec<_>>());
            format!("{:?}", (listings, paths, ties, query().draw_dot(30, |_| String::new())))
        })
    });
    assert!(outputs[0].len() > 10_000 && outputs[0] == outputs[1]);
}

thread_local! {
    static LAST_HASH: Cell<u64> = const { Cell::new(0) };
}

/// Notes what the hasher makes of it.
#[derive(SearchSpace, Clone, PartialEq, Eq)]
struct Spy(u64);

impl Hash for Spy {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
        LAST_HASH.set(hasher.finish());
    }
}

#[moves]
impl Spy {
    #[step(cost = 1)]
    fn stay(&self) -> Self {
        self.clone()
    }
}

#[test]
fn states_that_collide_in_one_process_do_not_in_the_next() {
    let hashes = [(); 2].map(|()| {
        in_child_process("", || {
            Spy(7).search().distances().unwrap();
            LAST_HASH.get().to_string()
        })
    });
    assert_ne!(hashes[0], hashes[1]);
}
