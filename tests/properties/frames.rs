//! Caches, jobs and closest paths: what a game asks in every frame.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::task::Poll;
use std::time::Duration;

use search_core::prelude::*;
use search_core::{Attempt, Cache, FlowField, Job, Path};

use crate::oracle::{Declaration, Graph, State, declare, pick, seeds};
use crate::support::report::HASHED_BOUNDS;
use crate::support::*;

fn check<S: State + Send + Sync>(declared: Declaration<S>, costs: &[S::Cost]) {
    let mut cache = Cache::new();
    for mut rng in seeds(80) {
        let nodes = pick(&mut rng, &[3, 20, 20, 150]);
        let mut graph = Graph::random(&mut rng, nodes, |rng| pick(rng, costs));
        // The largest bounds that stay flat have marks in place of cells.
        graph.bounds = pick(&mut rng, &[nodes, nodes, 50_000, 3_000_000, HASHED_BOUNDS]);
        let mut case = declared(&graph);
        if rng.bool() {
            case.price_starts(&mut rng);
        }
        if rng.u8(..4) == 0 {
            case.limit_cost(&mut rng);
        }
        let goal = case.random_node(&mut rng);
        let (to, least) = (case.states[goal], case.least[goal]);

        let _may_fail = case.search().max_states(rng.u64(..9)).reusing(&mut cache).to(to).path();
        assert_eq!(case.search().reusing(&mut cache).to(to).cost(), Ok(least));
        let path = case.search().reusing(&mut cache).to(to).path().unwrap();
        assert_eq!(path, case.search().to(to).path().unwrap());
        assert_eq!(case.cost_of(path, &[goal]), least);
        let guided = case.search().reusing(&mut cache).to(to).heuristic(blind()).path();
        assert_eq!(guided, case.search().to(to).heuristic(blind()).path());

        let query = || case.search().to(to);
        for job in [query().into_job(), query().heuristic(|_| S::Cost::default()).into_job()] {
            let mut job = job.unwrap();
            let path = loop {
                if let Poll::Ready(path) = job.advance(case.world, rng.u64(..4)).unwrap() {
                    break path;
                }
            };
            assert_eq!(job.advance(case.world, 0), Ok(Poll::Ready(path.clone())));
            assert_eq!(case.cost_of(path, &[goal]), least);
        }

        // Without a goal, every reachable state is expanded at its least cost.
        let estimates: Vec<_> = (0..nodes).map(|_| S::Cost::from(rng.u8(..9))).collect();
        let guess = |state: &S| estimates[case.node(state)];
        let query = case.search().reusing(&mut cache).until(|_| false);
        let attempt = query.heuristic(estimate(&guess)).path_or_closest().unwrap();
        let ranks = (0..nodes).filter_map(|node| Some((estimates[node], case.least[node]?)));
        let rank = |Attempt { path, arrived, stopped_by, .. }| {
            case.replay(&path);
            assert!(!arrived && stopped_by.is_none());
            (guess(path.end()), path.cost())
        };
        assert_eq!(attempt.map(rank), ranks.reduce(|a, b| if b < a { b } else { a }));
    }
}

#[test]
fn caches_and_jobs_give_the_answers_of_fresh_searches() {
    check(declare!(i64: step = 300), &[300]);
    check(declare!(u32: ; step in 0..=1), &[0, 1, 1]);
    check(declare!(u64: ; step in ..), &[0, 1, 7, 70_000, 1 << 40]);
}

/// A maze that counts the states expanded in it, and panics at a `!`.
struct Watched {
    maze: Grid<u8>,
    expansions: Cell<u64>,
}

fn watched(maze: &str) -> Watched {
    Watched { maze: Grid::parse(maze).unwrap(), expansions: Cell::new(0) }
}

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Watched)]
struct Unit(#[within(world.maze)] Pos);

#[moves]
impl Unit {
    #[valid]
    fn on_floor(&self, world: &Watched) -> bool {
        world.maze[self.0] != b'#'
    }

    #[step(cost = 1)]
    fn walk(&self, world: &Watched) -> [Self; 4] {
        assert!(world.maze[self.0] != b'!', "a trap at {:?}", self.0);
        world.expansions.set(world.expansions.get() + 1);
        Direction::ALL.map(|toward| Self(self.0 + toward))
    }
}

const START: Unit = Unit(Pos::new(0, 0));
const GOAL: Unit = Unit(Pos::new(0, 4));
const OPEN: &str = ".....\n.....\n.....";

fn manhattan(unit: &Unit) -> u64 {
    unit.0.manhattan(GOAL.0)
}

#[test]
fn a_job_expands_exactly_what_it_is_told_to_and_no_more_in_all() {
    let world = watched("..#..\n..#..\n.....");
    let query = || START.search_in(&world).to(GOAL);
    for is_guided in [false, true] {
        let path = if is_guided { query().heuristic(manhattan).path() } else { query().path() };
        let work = world.expansions.take();
        for stride in [1, 3] {
            let job = if is_guided {
                query().heuristic(manhattan).into_job()
            } else {
                query().into_job()
            };
            let (mut job, mut calls) = (job.unwrap(), 0);
            let mut answer = job.advance(&world, stride);
            while answer == Ok(Poll::Pending) {
                calls += 1;
                assert_eq!(world.expansions.get(), calls * stride);
                answer = job.advance(&world, stride);
            }
            assert_eq!(answer, path.clone().map(Poll::Ready));
            assert!(world.expansions.take() <= work);
        }
    }
}

#[test]
fn a_job_replays_its_route_in_each_world() {
    let mut job = START.search_in(&watched(OPEN)).to(GOAL).into_job().unwrap();
    let mut cost = |maze| {
        let answer = brief(job.advance(&watched(maze), u64::MAX));
        answer.map(|poll| poll.map(|path| path.as_ref().map(Path::cost)))
    };
    assert_eq!(cost("...\n..."), fails("InvalidArgument"));
    assert_eq!(cost(OPEN), Ok(Poll::Ready(Some(4))));
    assert_eq!(cost("..#..\n.....\n....."), fails("InconsistentMoves"));
    assert_eq!(cost(".....\n#####\n....."), Ok(Poll::Ready(Some(4))));
}

#[test]
fn a_job_keeps_some_limits_and_refuses_the_rest() {
    let (world, mut cache) = (watched(OPEN), Cache::new());
    let search = || START.search_in(&world);
    for refused in [search().timeout(Duration::MAX), search().reusing(&mut cache)] {
        assert_eq!(brief(refused.to(GOAL).into_job()).err(), Some("InvalidArgument".into()));
    }
    let mut job = search().max_states(4).to(GOAL).into_job().unwrap();
    let answers = [1, 1, 9, 9].map(|expansions| brief(job.advance(&world, expansions)).err());
    assert_eq!(
        answers[..].last_chunk(),
        Some(&[Some("StateLimit".into()), Some("StateLimit".into())])
    );
}

#[test]
fn a_panic_in_a_move_spoils_no_cache_and_ends_a_job() {
    let (trapped, open, mut cache) = (watched("..!..\n.....\n....."), watched(OPEN), Cache::new());
    assert_mentions(
        &panic_message(|| START.search_in(&trapped).reusing(&mut cache).to(GOAL).path()),
        &["trap"],
    );
    assert_eq!(
        START.search_in(&open).reusing(&mut cache).to(GOAL).path(),
        START.search_in(&open).to(GOAL).path()
    );

    let mut job = START.search_in(&open).to(GOAL).into_job().unwrap();
    assert_mentions(&panic_message(|| job.advance(&trapped, 99)), &["trap"]);
    assert_mentions(&job.advance(&open, 99).unwrap_err(), &["panicked"]);
}

#[test]
fn a_closest_path_says_why_it_falls_short() {
    type Limit = for<'w> fn(Search<'w, 'static, Unit>) -> Search<'w, 'static, Unit>;
    let attempt = |maze, limit: Limit| {
        let world = watched(maze);
        let search = limit(START.search_in(&world));
        let attempt = search.to(GOAL).heuristic(manhattan).path_or_closest().unwrap().unwrap();
        let stopped_by = attempt.stopped_by.and_then(|error| brief::<()>(Err(error)).err());
        (attempt.path.end().0.col, attempt.arrived, stopped_by)
    };
    assert_eq!(attempt(OPEN, |it| it), (4, true, None));
    assert_eq!(attempt("....#", |it| it), (3, false, None));
    assert_eq!(attempt(OPEN, |it| it.max_cost(2)), (2, false, None));
    assert_eq!(attempt(".....", |it| it.max_states(2)), (1, false, Some("StateLimit".into())));
    assert_eq!(attempt(OPEN, |it| it.max_memory(0)), (0, false, Some("MemoryLimit".into())));
    assert_eq!(attempt(OPEN, |it| it.timeout(Duration::ZERO)), (0, false, Some("TimedOut".into())));
    let cancelled = attempt(OPEN, |it| it.on_progress(|_| ControlFlow::Break(())));
    assert_eq!(cancelled, (0, false, Some("Cancelled".into())));
}

#[test]
fn what_a_game_stores_can_be_shared_between_threads() {
    fn store(entity: impl Send + Sync + 'static) -> usize {
        std::thread::spawn(move || size_of_val(&entity)).join().unwrap()
    }
    let world = watched(OPEN);
    let job: Job<Unit> = START.search_in(&world).to(GOAL).heuristic(manhattan).into_job().unwrap();
    let field: FlowField<Unit> = GOAL.search_in(&world).backward().flow_field().unwrap();
    assert_eq!(field.cost(&START), Some(4));
    assert!(store((job, field, Cache::<Unit>::new())) < 1024);
}
