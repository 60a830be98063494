//! Shift moves and their kernel, against Bellman-Ford on the graph that the shifts spell out.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use fastrand::Rng;
use search_core::prelude::*;

use crate::oracle::{Case, Edge, Graph, Number, State, pick, seeds};
use crate::support::report::{
    self, BFS, DIJKSTRA, FLAT, KERNEL, KERNEL_SIDES, KERNEL_STARTS, ZERO_ONE_BFS,
};

thread_local! {
    /// A shift move sees no world, so this is how one declaration gets many sets of shifts. Each
    /// comes with the place of its cost among the declared ones.
    static SHIFTS: RefCell<Vec<(Offset, usize)>> = const { RefCell::new(Vec::new()) };
    /// How many states have had their first move run. The kernel runs none.
    static EXPANDED: Cell<usize> = const { Cell::new(0) };
}

fn slots_of(tier: usize) -> Vec<usize> {
    EXPANDED.set(EXPANDED.get() + usize::from(tier == 0));
    SHIFTS.with_borrow(|shifts| (0..shifts.len()).filter(|&slot| shifts[slot].1 == tier).collect())
}

/// In the graph, each cell has one edge a shift, in their order.
struct Maze<C> {
    open: Grid<bool>,
    graph: Graph<C>,
}

impl<C: Number> Maze<C> {
    /// Gives each offset one of the costs, and makes those the thread's shifts.
    fn random(
        rng: &mut Rng,
        (height, width): (usize, usize),
        offsets: &[Offset],
        costs: &[C],
    ) -> Self {
        let shifts: Vec<_> = offsets.iter().map(|&by| (by, rng.usize(..costs.len()))).collect();
        let walls = pick(rng, &[0, 10, 30]);
        let open = Grid::from_fn(height, width, |_| rng.u8(..100) >= walls);
        let node = |row: i32, col: i32| {
            let (row, col) = (usize::try_from(row).ok()?, usize::try_from(col).ok()?);
            (row < height && col < width).then(|| row * width + col)
        };
        let edge = |from: Pos, (by, tier): (Offset, usize)| {
            let to = node(from.row.saturating_add(by.rows), from.col.saturating_add(by.cols));
            Edge::new(to.unwrap_or(usize::MAX), costs[tier])
        };
        let edges = |from| shifts.iter().map(|&shift| edge(from, shift)).collect();
        let starts = pick(rng, &[1, 2, 3, KERNEL_STARTS, KERNEL_STARTS]);
        let graph = Graph {
            edges: open.positions().map(edges).collect(),
            valid: open.positions().map(|pos| open[pos]).collect(),
            starts: (0..starts).map(|_| rng.usize(..height * width)).collect(),
            bounds: height * width,
        };
        SHIFTS.set(shifts);
        Self { open, graph }
    }
}

/// A piece's cases, and its declared costs.
struct Rules<S: State> {
    case: fn(&Maze<S::Cost>) -> Case<'_, S>,
    costs: Vec<S::Cost>,
}

/// The [`Rules`] of a piece with one shift move a cost, and any further moves.
macro_rules! piece {
    ($cost:ident: $($name:ident[$tier:literal] = $constant:expr),+ $(; $($more:tt)+)?) => {{
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = Maze<$cost>)]
        struct Piece(#[within(world.open)] Pos);

        #[moves(cost_type = $cost)]
        impl Piece {
            #[valid]
            fn is_open(&self, maze: &Maze<$cost>) -> bool {
                maze.open[self.0]
            }
            $(
                #[step(cost = $constant)]
                fn $name(#[each(slots_of($tier))] slot: usize) -> Offset {
                    SHIFTS.with_borrow(|shifts| shifts[slot].0)
                }
            )+
            $($($more)+)?
        }

        Rules::<Piece> {
            case: |maze| Case::new(&maze.graph, maze, maze.open.positions().map(Piece).collect()),
            costs: vec![$($constant),+],
        }
    }};
}

fn square(radius: i32, keep: fn(i32, i32) -> bool) -> Vec<Offset> {
    let all = (-radius..=radius)
        .flat_map(|rows| (-radius..=radius).map(move |cols| Offset::new(rows, cols)));
    all.filter(|by| keep(by.rows.abs(), by.cols.abs())).collect()
}

fn rook() -> Vec<Offset> {
    square(1, |rows, cols| rows + cols == 1)
}

/// The kernel has loops for four shifts, for five rows of them, for dense and for scattered ones.
fn offset_sets(rng: &mut Rng) -> [Vec<Offset>; 8] {
    let mut scattered = |count, rows: i32, cols: i32| {
        (0..count)
            .map(|_| Offset::new(rng.i32(-rows..=rows), rng.i32(-cols..=cols)))
            .collect::<Vec<_>>()
    };
    let off_the_grid = [(0, 1_000_000), (1, -70), (i32::MAX, 0), (i32::MIN, i32::MIN)];
    [
        rook(),
        Offset::AROUND.to_vec(),
        square(2, |rows, cols| rows * cols == 2),
        square(2, |_, _| true),
        square(3, |_, _| true),
        scattered(30, 1, 10),
        [rook(), scattered(6, 12, 66)].concat(),
        [rook(), off_the_grid.map(|(rows, cols)| Offset::new(rows, cols)).into()].concat(),
    ]
}

fn random_offsets(rng: &mut Rng) -> Vec<Offset> {
    let sets = offset_sets(rng);
    rng.choice(sets).unwrap()
}

/// Thin grids, and widths around a window of 8 cells and around 64.
fn awkward_size(rng: &mut Rng) -> (usize, usize) {
    let (short, long) = (pick(rng, &[1, 1, 2, 3, 7]), pick(rng, &[1, 2, 7, 8, 9, 63, 64, 65]));
    if rng.bool() { (short, long) } else { (long, short) }
}

impl<S: State> Rules<S> {
    /// Checks a maze with and without `max_cost`, and says which engine finished it.
    fn check(&self, rng: &mut Rng, maze: &Maze<S::Cost>) -> &'static str {
        let mut case = (self.case)(maze);
        let report = case.check(rng);
        case.limit_cost(rng);
        case.check(rng);
        report.engine
    }

    fn on_awkward_sizes(&self, engines: &[&'static str]) -> &Self {
        let check = |mut rng: Rng| {
            let (size, offsets) = (awkward_size(&mut rng), random_offsets(&mut rng));
            let maze = Maze::random(&mut rng, size, &offsets, &self.costs);
            self.check(&mut rng, &maze)
        };
        assert_eq!(
            seeds(80).map(check).collect::<BTreeSet<_>>(),
            engines.iter().copied().collect()
        );
        self
    }

    /// The kernel takes over from a search under way, and later forgets its finished cells.
    fn in_each_loop_of_the_kernel(&self) {
        for mut rng in seeds(1) {
            for offsets in offset_sets(&mut rng) {
                let size = (rng.usize(KERNEL_SIDES), rng.usize(KERNEL_SIDES));
                let mazes =
                    std::iter::repeat_with(|| Maze::random(&mut rng, size, &offsets, &self.costs));
                let maze = mazes.take(20).find(|maze| self.skips_most_moves(maze));
                assert_eq!(self.check(&mut rng, &maze.expect("a maze for the kernel")), KERNEL);
            }
        }
    }

    /// Whether the kernel does much of a search that has no clock, and so gives no report.
    fn skips_most_moves(&self, maze: &Maze<S::Cost>) -> bool {
        EXPANDED.set(0);
        let reached = (self.case)(maze).search().distances().unwrap().len();
        2 * EXPANDED.get() < reached && search_core::private::kernels_run().contains("shifts")
    }
}

fn unit_steps() -> Rules<impl State<Cost = u64>> {
    piece!(u64: step[0] = 1)
}

#[test]
fn one_cost() {
    unit_steps().on_awkward_sizes(&[BFS, KERNEL]).in_each_loop_of_the_kernel();
}

#[test]
fn free_and_paid() {
    piece!(u32: paid[0] = 1, free[1] = 0)
        .on_awkward_sizes(&[ZERO_ONE_BFS, KERNEL])
        .in_each_loop_of_the_kernel();
}

#[test]
fn fractions() {
    piece!(f64: paid[0] = 0.1, free[1] = 0.0).on_awkward_sizes(&[ZERO_ONE_BFS, KERNEL]);
}

#[test]
fn several_costs() {
    piece!(u64: a[0] = 3, b[1] = 0, c[2] = 2, d[3] = 40_000).on_awkward_sizes(&[DIJKSTRA]);
}

#[test]
fn the_kernel_goes_on_when_its_table_widens_or_cannot() {
    const STEP: u64 = 1 << 28;
    let ((side, memory), rules) = (report::TIGHT_GRID, piece!(u64: step[0] = STEP));
    let maze = |mut rng| Maze::random(&mut rng, (side, side), &rook(), &rules.costs);
    let mut maze = seeds(50).map(maze).find(|it| !it.graph.valid.contains(&false)).unwrap();
    maze.graph.starts = vec![side / 2 * side + side / 2];
    let case = (rules.case)(&maze);
    // The sixteenth step needs cells of 8 bytes.
    let near: Vec<_> = case.least.iter().map(|it| it.filter(|&cost| cost <= 20 * STEP)).collect();
    let (distances, report) =
        report::distances(case.search().max_cost(20 * STEP).max_memory(memory));
    let distances = distances.unwrap();
    assert_eq!((report.engine, report.table), (KERNEL, FLAT));
    assert_eq!(case.states.iter().map(|it| distances.get(it)).collect::<Vec<_>>(), near);

    let report = case.check(&mut Rng::with_seed(0));
    assert_eq!((report.engine, report.table), (KERNEL, FLAT));
}

#[test]
fn starts_with_costs_in_separate_regions() {
    let rules = unit_steps();
    for mut rng in seeds(60) {
        let (height, width) = (pick(&mut rng, &[3, 5, 9]), pick(&mut rng, &[16, 40]));
        let mut maze = Maze::random(&mut rng, (height, width), &rook(), &rules.costs);
        for pos in maze.open.positions().filter(|pos| pos.row == 1) {
            maze.open[pos] = false;
        }
        maze.graph.valid = maze.open.positions().map(|pos| maze.open[pos]).collect();
        maze.graph.starts = std::iter::once(0).chain(2 * width..3 * width).collect();
        let mut case = (rules.case)(&maze);
        let late = pick(&mut rng, &[1, 15, 100]);
        for (_, cost) in &mut case.starts[1..] {
            *cost = late + pick(&mut rng, &[0, 0, 0, 0, 0, 0, 0, 0, 0, 3]);
        }
        case.least = maze.graph.least_from(&case.starts);
        case.check(&mut rng);
        case.price_starts(&mut rng);
        case.check(&mut rng);
    }
}

#[test]
fn sums_that_may_overflow_get_no_kernel() {
    let rules = piece!(u32: step[0] = u32::MAX / 5);
    let mut endings = BTreeSet::new();
    for mut rng in seeds(40) {
        let (size, offsets) = (awkward_size(&mut rng), random_offsets(&mut rng));
        let maze = Maze::random(&mut rng, size, &offsets, &rules.costs);
        assert_eq!(rules.check(&mut rng, &maze), BFS);
        endings.insert((rules.case)(&maze).ending().is_ok());
    }
    assert_eq!(endings, [false, true].into());
}

#[test]
fn margins_that_outweigh_the_grid_get_no_kernel() {
    let rules = unit_steps();
    let offsets = [rook(), vec![Offset::new(49, -49), Offset::new(-45, 40)]].concat();
    for mut rng in seeds(2) {
        let maze = Maze::random(&mut rng, (50, 50), &offsets, &rules.costs);
        assert_eq!(rules.check(&mut rng, &maze), BFS);
    }
}

#[test]
fn shifts_beside_an_ordinary_move() {
    let rules = piece!(u64: free[0] = 0, paid[1] = 1;
        #[step(cost = 1)]
        fn portal(&self, maze: &Maze<u64>, #[each([SHIFTS.with_borrow(Vec::len)])] slot: usize) -> Option<Self> {
            let node = maze.open.positions().position(|pos| pos == self.0)?;
            maze.open.positions().nth(maze.graph.edges[node].get(slot)?.to).map(Self)
        }
    );
    for mut rng in seeds(30) {
        let (size, offsets) = ((rng.usize(1..9), rng.usize(1..9)), random_offsets(&mut rng));
        let mut maze = Maze::random(&mut rng, size, &offsets, &rules.costs);
        for edges in maze.graph.edges.iter_mut().step_by(3) {
            edges.push(Edge::new(rng.usize(..maze.graph.bounds), 1));
        }
        assert_eq!(rules.check(&mut rng, &maze), ZERO_ONE_BFS);
    }
}

#[test]
fn a_short_query_on_a_large_grid_asks_about_few_cells() {
    struct Plain {
        cells: Grid<()>,
        asked: RefCell<BTreeSet<Pos>>,
    }

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = Plain)]
    struct Walker(#[within(world.cells)] Pos);

    #[moves]
    impl Walker {
        #[valid]
        fn counted(&self, plain: &Plain) -> bool {
            plain.asked.borrow_mut().insert(self.0);
            plain.cells.get(self.0).is_some()
        }

        #[step(cost = 1)]
        fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
            toward
        }
    }

    let plain = Plain { cells: Grid::from_fn(1000, 1000, |_| ()), asked: RefCell::default() };
    for mut rng in seeds(20) {
        let start = Pos::new(rng.i32(3..997), rng.i32(3..997));
        let goal = start + Offset::new(rng.i32(-3..=3), rng.i32(-2..=2));
        let cost = Walker(start).search_in(&plain).to(Walker(goal)).cost();
        assert_eq!(cost, Ok(Some(start.manhattan(goal))));
        // 61 cells lie within five steps.
        assert!(plain.asked.take().len() <= 61);
    }
}
