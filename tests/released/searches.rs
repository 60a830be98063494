//! Declarations, searches and their answers.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::time::Duration;

use search_core::{
    AStar, Algorithm, Bidirectional, Cost, Distances, Goal, IdaStar, Moves, NearestFirst,
    Neighbors, Path, PathTree, Permutations, Progress, Query, Search, SearchError, SearchSpace,
    Searchable, ShortestPaths, Step, To, Until,
};

use super::{Floor, FloorMove, Found, implements};

#[test]
fn a_declaration_has_constants_and_an_enum_of_moves() {
    const FACTS: (Algorithm, bool) = (Floor::ALGORITHM, Floor::BOUNDED);

    assert_eq!(FACTS, (Algorithm::Bfs, true));
    let all = [Algorithm::Bfs, Algorithm::ZeroOneBfs, Algorithm::Dijkstra];
    assert_eq!(all.map(|it| it.to_string()), ["BFS", "0-1 BFS", "Dijkstra"]);
    assert_eq!(Algorithm::BellmanFord.to_string(), "Bellman-Ford");
    let name: &'static str = FloorMove::Climb { by: 1 }.name();
    assert_eq!(name, "climb");
}

/// What generic code may assume, given only the trait's name.
fn implied_bounds<C: Cost, T: SearchSpace, S: Moves>() {
    implements!(C, S::Cost: Copy + Debug + Display + PartialOrd + Send + Sync + 'static);
    implements!(T: Clone + Eq + Hash + Searchable);
    implements!(S: SearchSpace);
    implements!(S::Cost, u32, u64, f64: Cost);
    implements!(S::Move: Clone + Debug + PartialEq);
    let _: (bool, Algorithm) = (T::BOUNDED, S::ALGORITHM);
}

fn traits<'w, S: Moves + 'w>() {
    implements!(Algorithm: Copy + Debug + Display + Eq + Hash);
    implements!(Permutations: Copy + Debug);
    implements!(Progress: Clone + Debug);
    implements!(Distances<S>, Path<S>, ShortestPaths<S>, Step<S>, Neighbors<S>: Clone);
    implements!(Path<S>, Step<S>: PartialEq);
    implements!(PathTree<'w, S>, ShortestPaths<S>, NearestFirst<'w, '_, S>: Debug);
    let _: Permutations = Permutations;
}

fn debug<'w, S: Moves + Debug + 'w, G: Debug, H: Debug>() {
    implements!(Distances<S>, Path<S>, Step<S>, Neighbors<S>, To<S>, Until<G>: Debug);
    implements!(Search<'w, '_, S>, Query<'w, '_, S, G>, Bidirectional<'w, '_, S>: Debug);
    implements!(AStar<'w, '_, S, G, H>, IdaStar<'w, '_, S, G, H>: Debug);
    implements!(Path<S>: Display);
}

fn goals<S: Eq>(to: To<S>, until: Until<impl FnMut(&S) -> bool>) -> (impl Goal<S>, impl Goal<S>) {
    (to, until)
}

fn neighbors<'w, S: Moves + 'w>(
    state: &S,
    world: &'w S::World<'w>,
) -> impl FusedIterator<Item = Step<S>> {
    let neighbors: Neighbors<S> = Moves::neighbors_in(state, world);
    neighbors
}

fn step<S: Moves>(Step { via, state, cost, .. }: Step<S>) -> (S::Move, S, S::Cost) {
    (via, state, cost)
}

fn progress(&Progress { states, cost, elapsed, .. }: &Progress) -> (u64, f64, Duration) {
    (states, cost, elapsed)
}

/// The bounds of these methods have no public name, so only a declared type can call them.
fn without_a_world_and_reversible<'w, 'r>(starts: impl IntoIterator<Item = Floor>) {
    let _: Search<'w, 'r, Floor> = Search::new(starts);
    let _: fn(&Floor) -> Search<'w, 'r, Floor> = Searchable::search;
    let _: fn(&Floor) -> Neighbors<Floor> = Moves::neighbors;
    let _: fn(Query<'w, 'r, Floor, To<Floor>>) -> Bidirectional<'w, 'r, Floor> =
        Query::bidirectional;
}

fn building<'w, 'r, S: Moves + 'w, F: FnMut(&S) -> bool>(
    starts: impl IntoIterator<Item = S>,
    world: &'w S::World<'w>,
    on_progress: impl FnMut(&Progress) -> ControlFlow<()> + Send + 'r,
) {
    let _: Search<'w, 'r, S> = Search::new_in(starts, world).on_progress(on_progress);
    let _: fn(&S, &'w S::World<'w>) -> Search<'w, 'r, S> = Searchable::search_in;
    let _: fn(Search<'w, 'r, S>, S::Cost) -> Search<'w, 'r, S> = Search::max_cost;
    let _: fn(Search<'w, 'r, S>, u64) -> Search<'w, 'r, S> = Search::max_states;
    let _: fn(Search<'w, 'r, S>, u64) -> Search<'w, 'r, S> = Search::max_memory;
    let _: fn(Search<'w, 'r, S>, Duration) -> Search<'w, 'r, S> = Search::timeout;
    let _: fn(Search<'w, 'r, S>, S) -> Query<'w, 'r, S, To<S>> = Search::to;
    let _: fn(Search<'w, 'r, S>, F) -> Query<'w, 'r, S, Until<F>> = Search::until::<F>;
}

fn without_a_goal<'w, 'r, S: Moves + 'w>() {
    let _: fn(Search<'w, 'r, S>) -> Result<Distances<S>, SearchError> = Search::distances;
    let _: fn(Search<'w, 'r, S>) -> Result<PathTree<'w, S>, SearchError> = Search::path_tree;
    let _: fn(Search<'w, 'r, S>) -> NearestFirst<'w, 'r, S> = Search::nearest_first;
}

fn nearest_first<'w, S: Moves + 'w>(
    states: NearestFirst<'w, '_, S>,
) -> impl FusedIterator<Item = Result<(S, S::Cost), SearchError>> {
    states
}

fn with_a_goal<'w, 'r, S: Moves + 'w, G: Goal<S>>(
    query: Query<'w, 'r, S, G>,
    label: impl FnMut(&S) -> String,
) {
    let _: fn(Query<'w, 'r, S, G>) -> Found<S::Cost> = Query::cost;
    let _: fn(Query<'w, 'r, S, G>) -> Found<(S, S::Cost)> = Query::nearest;
    let _: fn(Query<'w, 'r, S, G>) -> Found<Path<S>> = Query::path;
    let _: fn(Bidirectional<'w, 'r, S>) -> Found<S::Cost> = Bidirectional::cost;
    let _: fn(Bidirectional<'w, 'r, S>) -> Found<Path<S>> = Bidirectional::path;
    let _: Result<String, SearchError> = query.draw_dot(1_usize, label);
}

fn with_whole_costs<
    'w,
    'r,
    S: Moves<Cost = u64> + 'w,
    T: Moves<Cost = u32> + 'w,
    G: Goal<S> + Goal<T>,
>() {
    let _: fn(Query<'w, 'r, S, G>) -> Found<ShortestPaths<S>> = Query::shortest_paths;
    let _: fn(Query<'w, 'r, T, G>) -> Found<ShortestPaths<T>> = Query::shortest_paths;
}

fn with_a_heuristic<'w, 'r, S: Moves + 'w, G: Goal<S>, H: FnMut(&S) -> S::Cost>() {
    let _: fn(Query<'w, 'r, S, G>, H) -> AStar<'w, 'r, S, G, H> = Query::heuristic::<H>;
    let _: fn(AStar<'w, 'r, S, G, H>) -> Found<S::Cost> = AStar::cost;
    let _: fn(AStar<'w, 'r, S, G, H>) -> Found<(S, S::Cost)> = AStar::nearest;
    let _: fn(AStar<'w, 'r, S, G, H>) -> Found<Path<S>> = AStar::path;
    let _: fn(AStar<'w, 'r, S, G, H>) -> IdaStar<'w, 'r, S, G, H> = AStar::iterative_deepening;
    let _: fn(IdaStar<'w, 'r, S, G, H>) -> Found<S::Cost> = IdaStar::cost;
    let _: fn(IdaStar<'w, 'r, S, G, H>) -> Found<(S, S::Cost)> = IdaStar::nearest;
    let _: fn(IdaStar<'w, 'r, S, G, H>) -> Found<Path<S>> = IdaStar::path;
}

fn distances<S: Moves>(distances: &Distances<S>) -> impl Iterator<Item = (S, S::Cost)> {
    let _: fn(&Distances<S>, &S) -> Option<S::Cost> = Distances::get;
    let _: fn(&Distances<S>) -> usize = Distances::len;
    let _: fn(&Distances<S>) -> bool = Distances::is_empty;
    distances.iter()
}

fn path<S: Moves>(path: &Path<S>) -> impl DoubleEndedIterator<Item = &S> + Clone {
    let _: fn(&Path<S>) -> S::Cost = Path::cost;
    let _: fn(&Path<S>) -> usize = Path::len;
    let _: fn(&Path<S>) -> bool = Path::is_empty;
    let _: [fn(&Path<S>) -> &S; 2] = [Path::start, Path::end];
    let _: fn(&Path<S>) -> &[Step<S>] = Path::steps;
    path.states()
}

fn path_tree<'w, S: Moves + 'w>() {
    let _: fn(&PathTree<'w, S>, &S) -> Option<S::Cost> = PathTree::cost;
    let _: fn(&PathTree<'w, S>, &S) -> Found<Path<S>> = PathTree::path_to;
}

fn shortest_paths<S: Moves>(
    all: &ShortestPaths<S>,
) -> (impl ExactSizeIterator<Item = &S>, impl Iterator<Item = Path<S>>) {
    let _: fn(&ShortestPaths<S>) -> S::Cost = ShortestPaths::cost;
    let _: fn(&ShortestPaths<S>) -> Result<u128, SearchError> = ShortestPaths::count;
    let _: fn(&ShortestPaths<S>, u64) -> Result<u64, SearchError> = ShortestPaths::count_mod;
    (all.states(), all.iter())
}

fn strategy(progress: &Progress) -> &'static str {
    progress.strategy
}

fn starts_with_costs<'w, 'r, S: Moves + 'w>(
    floors: impl IntoIterator<Item = (Floor, u64)>,
    starts: impl IntoIterator<Item = (S, S::Cost)>,
    world: &'w S::World<'w>,
) {
    let _: Search<'w, 'r, Floor> = Search::with_costs(floors);
    let _: Search<'w, 'r, S> = Search::with_costs_in(starts, world);
    let _: fn(Search<'w, 'r, S>) -> Found<Path<S>> = Search::negative_cycle;
}

fn ranked<'w, S: Moves + 'w, G: Goal<S>>([first, second]: [Query<'w, '_, S, G>; 2]) {
    fn lists<S: Moves>(_: impl FusedIterator<Item = Result<Path<S>, SearchError>>) {}

    lists(first.walks());
    lists(second.simple_paths());
}

fn moves<S: Moves>(
    path: &Path<S>,
) -> impl DoubleEndedIterator<Item = &S::Move> + ExactSizeIterator + Clone {
    let _: fn(Path<S>) -> Vec<S> = Path::into_states;
    path.moves()
}

fn parents<'w, S: Moves + 'w>(tree: &PathTree<'w, S>) -> impl Iterator<Item = (S, S::Cost)> {
    let _: fn(&PathTree<'w, S>, &S) -> Option<S> = PathTree::parent;
    let _: fn(&PathTree<'w, S>, &S) -> Found<Step<S>> = PathTree::step_to;
    tree.iter()
}

fn edges<S: Moves, T>(
    all: &ShortestPaths<S>,
    start: impl FnMut(&S) -> T,
    step: impl FnMut(&T, &Step<S>) -> T,
    merge: impl FnMut(T, T) -> T,
) -> (T, impl Iterator<Item = (&S, Step<S>)>) {
    (all.fold::<T>(start, step, merge), all.edges())
}

fn with_signed_costs<'w, 'r, S: Moves<Cost = i64> + 'w, G: Goal<S>>() {
    let _: fn(Query<'w, 'r, S, G>) -> Found<ShortestPaths<S>> = Query::shortest_paths;
}
