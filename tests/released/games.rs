//! Flow fields, caches, jobs and closest paths.

use std::fmt::Debug;
use std::task::Poll;

use search_core::{
    AStar, Attempt, Backward, Cache, Distances, FlowField, Goal, Job, Moves, Path, Query, Search,
    SearchError,
};

use super::{Found, implements};

fn traits<'w, S: Moves, T: Moves + Debug + 'w>() {
    implements!(FlowField<S>, Cache<S>: Clone + Debug);
    implements!(Cache<S>: Default);
    implements!(Job<S>, Attempt<T>, Backward<'w, '_, T>: Debug);
    implements!(Attempt<S>: Clone + PartialEq);
}

fn backward<'w, 'r, S: Moves + 'w>() {
    let _: fn(Search<'w, 'r, S>) -> Backward<'w, 'r, S> = Search::backward;
    let _: fn(Backward<'w, 'r, S>) -> Result<Distances<S>, SearchError> = Backward::distances;
    let _: fn(Backward<'w, 'r, S>) -> Result<FlowField<S>, SearchError> = Backward::flow_field;
    let _: fn(&FlowField<S>, &S) -> Option<S::Cost> = FlowField::cost;
    let _: fn(&FlowField<S>, &S) -> Option<S> = FlowField::next;
}

fn cache<'w, 'r, S: Moves + 'w + 'r>() {
    let _: fn() -> Cache<S> = Cache::new;
    let _: fn(Search<'w, 'r, S>, &'r mut Cache<S>) -> Search<'w, 'r, S> = Search::reusing;
}

fn closest<'w, 'r, S: Moves + 'w, G: Goal<S>, H: FnMut(&S) -> S::Cost>(
    Attempt { path, arrived, stopped_by, .. }: Attempt<S>,
) -> (Path<S>, bool, Option<SearchError>) {
    let _: fn(AStar<'w, 'r, S, G, H>) -> Found<Attempt<S>> = AStar::path_or_closest;
    (path, arrived, stopped_by)
}

fn job<'w, 'r, S: Moves + 'w, G, H>()
where
    G: Goal<S> + Send + Sync + 'static,
    H: FnMut(&S) -> S::Cost + Send + Sync + 'static,
{
    let _: fn(Query<'w, 'r, S, G>) -> Result<Job<S>, SearchError> = Query::into_job;
    let _: fn(AStar<'w, 'r, S, G, H>) -> Result<Job<S>, SearchError> = AStar::into_job;
    let _: fn(&mut Job<S>, &'w S::World<'w>, u64) -> Result<Poll<Option<Path<S>>>, SearchError> =
        Job::advance;
}
