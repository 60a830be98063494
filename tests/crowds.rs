//! Limits and tables under moves that are very many, very dear or altogether absent.

use std::cell::Cell;

use search_core::prelude::*;

/// A tree in which every state has a thousand children. The world counts those generated.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Cell<u64>)]
struct Bush(u64);

#[moves]
impl Bush {
    #[step(cost = 1)]
    fn grow(&self, generated: &Cell<u64>, #[each(1..=1000)] child: u64) -> Self {
        generated.set(generated.get() + 1);
        Self(1000 * self.0 + child)
    }
}

#[test]
fn max_states_stops_a_bushy_search_at_once() {
    let generated = Cell::new(0);
    let found = Bush(0).search_in(&generated).max_states(2000).until(|_| false).cost();
    assert!(matches!(found, Err(SearchError::StateLimit { .. })));
    assert!(generated.get() <= 3000, "{}", generated.get());
}

/// Each state lowers the label of every later one, so the queue dwarfs the table.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Dense(#[within(0..1000)] u64);

#[moves]
impl Dense {
    #[step(cost = ..)]
    fn leap(&self, #[each(self.0..1000)] to: u64) -> (Self, u64) {
        (Self(to), (to - self.0).pow(2))
    }
}

#[test]
fn max_memory_counts_a_queue_that_few_expansions_fill() {
    let search = || Dense(0).search().max_memory(100_000);
    let query = || search().to(Dense(999));
    for error in [
        search().distances().err(),
        query().heuristic(|_| 0).cost().err(),
        query().shortest_paths().err(),
    ] {
        assert!(matches!(error, Some(SearchError::MemoryLimit { .. })), "{error:?}");
    }
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Walker(#[within(world)] Pos);

#[moves(reversible, cost_type = u32)]
impl Walker {
    #[valid]
    fn on_floor(&self, grid: &Grid<u8>) -> bool {
        grid[self.0] == b'.'
    }

    #[step(cost = 3_000_000_000)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

#[test]
fn an_empty_grid_has_no_distances() {
    let grid = Grid::parse("").unwrap();
    assert!(Search::<Walker>::new_in([], &grid).distances().unwrap().is_empty());
}

#[test]
fn an_overflow_counts_only_if_the_starts_lead_to_it() {
    let cost = |row, from, to| {
        let grid = Grid::parse(row).unwrap();
        let search = Walker(Pos::new(0, from)).search_in(&grid);
        search.to(Walker(Pos::new(0, to))).bidirectional().cost()
    };
    assert_eq!(cost("...#...", 1, 4), Ok(None));
    assert!(matches!(cost(".....", 0, 4), Err(SearchError::CostOverflow { .. })));
}
