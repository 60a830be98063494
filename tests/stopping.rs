//! A search for a goal runs no move at that goal or at a dearer state, and asks `until` once about
//! each state, in order of cost.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use search_core::prelude::*;

use crate::graphs::*;
use crate::support::*;

/// `asked` must rise in cost, repeat nothing, leave out nothing cheaper than the goal, and end there.
#[track_caller]
fn assert_asked_in_order(asked: &[usize], least: &[Option<u64>], goal: usize) {
    assert_eq!(asked.last(), Some(&goal));
    assert!(asked.is_sorted_by_key(|&node| least[node].unwrap()), "out of order");
    let mut was_asked = vec![false; least.len()];
    for &node in asked {
        assert!(!std::mem::replace(&mut was_asked[node], true), "asked twice about {node}");
    }
    for (node, cost) in least.iter().enumerate() {
        assert!(was_asked[node] || cost.is_none() || *cost >= least[goal], "skipped {node}");
    }
}

#[track_caller]
fn assert_stopped(expanded: &[usize], least: &[Option<u64>], goal: usize) {
    let late = expanded.iter().find(|&&node| node == goal || least[node] > least[goal]);
    assert_eq!(late, None, "a move ran there, and the goal is {goal}");
}

/// Dijkstra's algorithm as in the textbook.
fn least_costs(arcs: &[Vec<(usize, u64)>], start: usize) -> Vec<Option<u64>> {
    let (mut least, mut heap) = (vec![None; arcs.len()], BinaryHeap::from([Reverse((0, start))]));
    while let Some(Reverse((cost, node))) = heap.pop() {
        if least[node].is_none() {
            least[node] = Some(cost);
            heap.extend(arcs[node].iter().map(|&(to, step)| Reverse((cost + step, to))));
        }
    }
    least
}

#[test]
fn small_searches() {
    const NODES: &str = "ABCDEFGH";
    let (letter, number) = (|node| NODES.as_bytes()[node] as char, |it| NODES.find(it).unwrap());
    let mut rng = Rng::with_seed(1);
    for costs in [&[0][..], &[1], &[0, 1], &[1, 2, 7], &[0, 3, 90]].repeat(8) {
        let mut arc = |_| (rng.usize(..NODES.len()), costs[rng.usize(..costs.len())]);
        let arcs: Vec<Vec<_>> = NODES.chars().map(|_| (0..2).map(&mut arc).collect()).collect();
        let edges = (NODES.chars().zip(&arcs)).flat_map(|(from, arcs)| {
            arcs.iter().map(move |&(to, cost)| format!("{from}>{} {cost}", letter(to)))
        });
        let least = least_costs(&arcs, 0);
        for case in cases(&edges.collect::<Vec<_>>().join(", ")) {
            let expanded =
                || case.followed.take().iter().map(|it| number(it.0)).collect::<Vec<_>>();
            for goal in (0..NODES.len()).filter(|&goal| least[goal].is_some()) {
                let (search, asked) = (case.search("A"), RefCell::new(Vec::new()));
                let test = |node| {
                    asked.borrow_mut().push(number(node));
                    node == letter(goal)
                };
                assert_eq!(search.cost(Until(&test), Plain), Ok(least[goal]));
                assert_asked_in_order(&asked.take(), &least, goal);
                assert_eq!(search.cost(To(letter(goal)), Plain), Ok(least[goal]));
                assert_eq!(
                    search.path(letter(goal), Plain).unwrap().map(|it| it.cost),
                    least[goal]
                );
                assert_stopped(&expanded(), &least, goal);
            }
        }
    }
}

const SIDE: usize = 300;

struct Maze {
    arcs: Vec<Vec<(usize, u64)>>,
    /// How many rows are declared, which decides the kind of table.
    rows: usize,
    expanded: RefCell<Vec<usize>>,
}

/// A node as a row and a column, since some kernels need fields as short as a grid's sides.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Maze)]
struct Room<const LOW: u64, const HIGH: u64>(
    #[within(0..world.rows)] usize,
    #[within(0..SIDE)] usize,
);

#[moves]
impl<const LOW: u64, const HIGH: u64> Room<LOW, HIGH> {
    fn at(node: usize) -> Self {
        Self(node / SIDE, node % SIDE)
    }

    fn node(self) -> usize {
        self.0 * SIDE + self.1
    }

    fn follow(self, maze: &Maze, slot: usize) -> Self {
        maze.expanded.borrow_mut().push(self.node());
        Self::at(maze.arcs[self.node()][slot].0)
    }

    #[step(cost = LOW)]
    fn cheap(&self, maze: &Maze) -> Self {
        self.follow(maze, 0)
    }

    #[step(cost = HIGH)]
    fn dear(&self, maze: &Maze, #[each([1, 2])] slot: usize) -> Self {
        self.follow(maze, slot)
    }
}

/// The layers are wide and irregular, and the tables outgrow a processor's cache.
fn large_search<const LOW: u64, const HIGH: u64>(algorithm: Algorithm) {
    assert_eq!(Room::<LOW, HIGH>::ALGORITHM, algorithm);
    let (at, mut rng) = (Room::<LOW, HIGH>::at, Rng::with_seed(2));
    let arcs = |_| [LOW, HIGH, HIGH].map(|cost| (rng.usize(..SIDE * SIDE), cost)).to_vec();
    let arcs = (0..SIDE * SIDE).map(arcs).collect();
    let mut maze = Maze { arcs, rows: SIDE, expanded: RefCell::default() };
    let least = least_costs(&maze.arcs, 0);
    let mut ranked: Vec<_> = (0..SIDE * SIDE).filter(|&node| least[node].is_some()).collect();
    ranked.sort_by_key(|&node| least[node]);
    assert!(ranked.len() > 70_000);

    for (rows, rank) in [(SIDE, 5000), (SIDE, 65_000), (16_000, 65_000), (1 << 30, 65_000)] {
        maze.rows = rows;
        let (end, asked) = (ranked[rank], RefCell::new(Vec::new()));
        let test = |room: &Room<LOW, HIGH>| {
            asked.borrow_mut().push(room.node());
            room.node() == end
        };
        let search = || at(0).search_in(&maze);
        assert_eq!(search().until(goal(&test)).cost(), Ok(least[end]));
        assert_asked_in_order(&asked.take(), &least, end);
        assert_eq!(search().until(goal(&test)).path().unwrap().map(|it| it.cost()), least[end]);
        assert_asked_in_order(&asked.take(), &least, end);
        assert_eq!(search().to(at(end)).cost(), Ok(least[end]));
        assert_stopped(&maze.expanded.take(), &least, end);
    }
}

#[test]
fn a_large_bfs() {
    large_search::<1, 1>(Algorithm::Bfs);
}

#[test]
fn a_large_zero_one_bfs() {
    large_search::<0, 1>(Algorithm::ZeroOneBfs);
}

#[test]
fn a_large_dijkstra() {
    large_search::<2, 7>(Algorithm::Dijkstra);
}

#[test]
fn a_large_grid() {
    let (grid, end) = (open_grid(SIDE, SIDE), 250 * SIDE + 200);
    let least: Vec<_> = (0..SIDE * SIDE).map(|it| Some((it / SIDE + it % SIDE) as u64)).collect();
    let number =
        |pos: Pos| usize::try_from(pos.row).unwrap() * SIDE + usize::try_from(pos.col).unwrap();
    for_each_walker!(|at| {
        let asked = RefCell::new(Vec::new());
        let query = at(0, 0).search_in(&grid).until(|it| {
            asked.borrow_mut().push(number(it.0));
            number(it.0) == end
        });
        assert_eq!(query.cost(), Ok(Some(450)));
        assert_asked_in_order(&asked.take(), &least, end);
    });
}
