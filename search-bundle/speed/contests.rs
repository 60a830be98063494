//! Times the three contest problems, declared and as the usual loop. `compare.sh` builds it.

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::{Duration, Instant};

use search_core::prelude::*;

const SIDE: usize = 1000;
const SIDES: [(usize, usize); 4] = [(!0, 0), (0, 1), (1, 0), (0, !0)];

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Seeker(#[within(0..=100_000)] i32);

#[moves]
impl Seeker {
    #[step(cost = 1)]
    fn walk(&self) -> [Self; 2] {
        [Self(self.0 - 1), Self(self.0 + 1)]
    }

    #[step(cost = 0)]
    fn teleport(&self) -> Self {
        Self(self.0 * 2)
    }
}

fn seek(from: usize, to: usize) -> Option<u64> {
    let (mut costs, mut deque) = (vec![u32::MAX; 100_001], VecDeque::from([from]));
    costs[from] = 0;
    while let Some(x) = deque.pop_front() {
        if x == to {
            return Some(costs[x].into());
        }
        for (y, step) in [(x.wrapping_sub(1), 1), (x + 1, 1), (x * 2, 0)] {
            if y <= 100_000 && costs[x] + step < costs[y] {
                costs[y] = costs[x] + step;
                if step == 0 { deque.push_front(y) } else { deque.push_back(y) }
            }
        }
    }
    None
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Wizard(#[within(world)] Pos);

#[moves]
impl Wizard {
    #[valid]
    fn on_road(&self, maze: &Grid<u8>) -> bool {
        maze[self.0] == b'.'
    }

    #[step(cost = 0)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }

    #[step(cost = 1)]
    fn teleport(#[each(-2..=2)] rows: i32, #[each(-2..=2)] cols: i32) -> Offset {
        Offset::new(rows, cols)
    }
}

fn conjure(maze: &[u8], side: usize) -> Option<u64> {
    let (mut costs, mut deque) = (vec![u32::MAX; side * side], VecDeque::from([(0, 0, 0)]));
    costs[0] = 0;
    while let Some((row, col, cost)) = deque.pop_front() {
        if (row, col) == (side - 1, side - 1) {
            return Some(cost.into());
        }
        if cost > costs[row * side + col] {
            continue;
        }
        for r in row.saturating_sub(2)..side.min(row + 3) {
            for c in col.saturating_sub(2)..side.min(col + 3) {
                let next = cost + u32::from(r.abs_diff(row) + c.abs_diff(col) != 1);
                if maze[r * side + c] == b'.' && next < costs[r * side + c] {
                    costs[r * side + c] = next;
                    if next == cost {
                        deque.push_front((r, c, next))
                    } else {
                        deque.push_back((r, c, next))
                    }
                }
            }
        }
    }
    None
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Walker(#[within(world)] Pos);

#[moves]
impl Walker {
    #[valid]
    fn on_land(&self, map: &Grid<u8>) -> bool {
        map[self.0] == b'.'
    }

    #[step(cost = 1)]
    fn step(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

fn measure(map: &[u8], side: usize) -> Option<u64> {
    let (mut costs, mut queue) =
        (vec![u32::MAX; side * side], VecDeque::from([(0_usize, 0_usize)]));
    costs[0] = 0;
    while let Some((row, col)) = queue.pop_front() {
        for (rows, cols) in SIDES {
            let (r, c) = (row.wrapping_add(rows), col.wrapping_add(cols));
            if r < side && c < side && map[r * side + c] == b'.' && costs[r * side + c] == u32::MAX
            {
                costs[r * side + c] = costs[row * side + col] + 1;
                queue.push_back((r, c));
            }
        }
    }
    Some(costs[side * side - 1]).filter(|&cost| cost != u32::MAX).map(u64::from)
}

/// A random maze whose corners are open, as a list of cells and as a grid.
fn maze(percent_walls: u64) -> (Vec<u8>, Grid<u8>) {
    let mut seed = 1_u64;
    let grid = Grid::from_fn(SIDE, SIDE, |pos| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let is_corner = !(8..2 * SIDE as i32 - 10).contains(&(pos.row + pos.col));
        if !is_corner && (seed >> 33) % 100 < percent_walls { b'#' } else { b'.' }
    });
    (grid.positions().map(|pos| grid[pos]).collect(), grid)
}

/// Prints the fastest of 15 runs of each, which take turns.
fn compare(name: &str, contenders: [&dyn Fn() -> Option<u64>; 2]) {
    let (answer, mut times) = (contenders[1]().expect("a way"), [Duration::MAX; 2]);
    for turn in 0..30 {
        let start = Instant::now();
        assert_eq!(contenders[turn % 2](), Some(answer));
        times[turn % 2] = times[turn % 2].min(start.elapsed());
    }
    let [declared, by_hand] = times.map(|time| time.as_secs_f64() * 1e3);
    println!("{name:24} {declared:7.2} ms, loop {by_hand:7.2} ms, {:.2}×", by_hand / declared);
}

fn main() {
    let (first, last) = (Pos::new(0, 0), Pos::new(SIDE as i32 - 1, SIDE as i32 - 1));
    let declared = || Seeker(black_box(5)).search().to(Seeker(77_777)).cost().unwrap();
    compare("hide and seek", [&declared, &|| seek(black_box(5), 77_777)]);

    let (cells, grid) = maze(50);
    let declared = || Wizard(first).search_in(&grid).to(Wizard(last)).cost().unwrap();
    compare("wizard in maze", [&declared, &|| conjure(&cells, black_box(SIDE))]);

    let (cells, grid) = maze(20);
    let declared = || Walker(first).search_in(&grid).distances().unwrap().get(&Walker(last));
    compare("easy shortest distance", [&declared, &|| measure(&cells, black_box(SIDE))]);
}
