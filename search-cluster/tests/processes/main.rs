//! Clusters of real processes: their answers, and each way in which they can fail.

mod faults;
mod harness;
mod released;

use harness::in_processes;
use search_core::prelude::*;
use serde::{Deserialize, Serialize};

/// For each node, where its moves of each kind lead.
struct Maze {
    exits: Vec<[usize; 3]>,
    /// How many nodes are declared, which decides the kind of table.
    bounds: usize,
    /// Called before each node is left.
    hook: Box<dyn Fn(usize) + Sync>,
}

impl Maze {
    fn random(seed: u64, nodes: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let exits =
            (0..nodes).map(|_| [nodes + 1, nodes, 3 * nodes].map(|limit| rng.usize(..limit)));
        Self { exits: exits.collect(), bounds: nodes, hook: Box::new(|_| {}) }
    }

    fn is_open(&self, node: usize) -> bool {
        node < self.exits.len() && node % 11 != 10
    }
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[search(world = Maze)]
struct Even(#[within(0..world.bounds)] usize);

#[moves]
impl Even {
    #[valid]
    fn is_open(self, maze: &Maze) -> bool {
        maze.is_open(self.0)
    }

    #[step(cost = 1)]
    fn go(self, maze: &Maze) -> [Self; 3] {
        (maze.hook)(self.0);
        maze.exits[self.0].map(Self)
    }
}

/// A node as text, so that it is hashed and owns memory.
#[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[search(world = Maze)]
struct Uneven(String);

#[moves]
impl Uneven {
    #[step(cost = 2)]
    fn walk(&self, maze: &Maze) -> Option<Self> {
        self.exit(maze, 0)
    }

    #[step(cost = 5)]
    fn climb(&self, maze: &Maze) -> Option<Self> {
        self.exit(maze, 1)
    }

    #[step(cost = 0)]
    fn slide(&self, maze: &Maze) -> Option<Self> {
        self.exit(maze, 2)
    }

    fn exit(&self, maze: &Maze, kind: usize) -> Option<Self> {
        let to = maze.exits[self.0.parse::<usize>().ok()?][kind];
        maze.is_open(to).then(|| Self(to.to_string()))
    }
}

#[test]
fn every_process_gets_the_answer_of_one_thread() {
    let answers = in_processes(3, false, |member| {
        let mut answers = Vec::new();
        // Two bits from the start, after a trial, never, and with layers of several rounds.
        let sizes = [(1, 1), (40, 40), (3000, 400_000), (500, 1 << 40), (200_000, 200_000)];
        for (seed, (nodes, bounds)) in (0..).zip(sizes) {
            let cluster = member.cluster().threads(1 + usize::from(seed % 2 == 1)).secret("sesame");
            let maze = Maze { bounds, ..Maze::random(seed, nodes) };
            let search = || Search::new_in([Even(0), Even(10 % nodes)], &maze);
            let (census, distances) =
                (cluster.census(search()).unwrap(), search().distances().unwrap());
            assert_eq!(census.layers(), search().census().unwrap().layers());
            let (cost, count) = census.layers()[census.layers().len() - 1];
            assert_eq!(census.farthest().len() as u64, count.min(16));
            assert!(census.farthest().iter().all(|it| distances.get(it) == Some(cost)));
            answers.push(format!("{:?}", census.farthest()));
        }
        for seed in 0..6 {
            let (cluster, maze) = (member.cluster().threads(2), Maze::random(seed, 300));
            let starts = [(Uneven("0".into()), 3), (Uneven("1".into()), seed)];
            let search = || Search::with_costs_in(starts.clone(), &maze).max_cost(12 + 8 * seed);
            assert_eq!(
                cluster.census(search()).unwrap().layers(),
                search().census().unwrap().layers()
            );
            let query = || search().until(|it| it.0.ends_with("77"));
            let path = cluster.path(query()).unwrap();
            assert_eq!(path.as_ref().map(search_core::Path::cost), query().cost().unwrap());
            assert!(path.iter().all(|path| path.end().0.ends_with("77")));
            answers.push(format!("{path:?}"));
        }
        answers
    });
    assert_eq!(answers, [&answers[0][..]; 3]);
    assert!(answers[0].iter().filter(|it| it.starts_with("Some")).count() > 2, "{answers:?}");
}

#[test]
fn the_example_starts_a_cluster_that_counts_as_oeis_a089473_does() {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    // From the root, as `cargo test` builds it, so that no dependency is built again.
    cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let output =
        cargo.args(["run", "--quiet", "--example", "count_puzzle", "--", "3x3"]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(
        text.ends_with("29 760\n30 221\n31 2\ntotal 181440\n"),
        "{text}{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn the_types_of_a_grid_can_be_sent() {
    let sent = (Pos::new(-3, 400), Offset::new(1, -1), Direction::Left);
    assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&sent).unwrap()), Ok(sent));
}
