//! Censuses, threads and prepared networks.

use std::fmt::Debug;

use search_core::{
    Census, Distances, Goal, Moves, Network, Parallel, ParallelQuery, Path, Router, Search,
    SearchError, To, Until,
};

use super::{Found, implements};

fn traits<'w, S: Moves, T: Moves + Debug + 'w, G: Debug>() {
    implements!(Network<S>, Router<'_, S>, Census<T>: Clone + Debug);
    implements!(Census<S>: Clone);
    implements!(Parallel<'w, '_, T>, ParallelQuery<'w, '_, T, G>: Debug);
}

fn census<'w, 'r, S: Moves + 'w>() {
    let _: fn(Search<'w, 'r, S>) -> Result<Census<S>, SearchError> = Search::census;
    let _: fn(&Census<S>) -> &[(S::Cost, u64)] = Census::layers;
    let _: fn(&Census<S>) -> u64 = Census::total;
    let _: fn(&Census<S>) -> &[S] = Census::farthest;
}

fn parallel<'w, 'r, S, F: Fn(&S) -> bool + Sync, G: Goal<S> + Sync>()
where
    S: Moves<World<'w>: Sync> + Send + Sync + 'w,
{
    let _: fn(Search<'w, 'r, S>) -> Parallel<'w, 'r, S> = Search::parallel;
    let _: fn(Parallel<'w, 'r, S>) -> Result<Census<S>, SearchError> = Parallel::census;
    let _: fn(Parallel<'w, 'r, S>) -> Result<Distances<S>, SearchError> = Parallel::distances;
    let _: fn(Parallel<'w, 'r, S>, S) -> ParallelQuery<'w, 'r, S, To<S>> = Parallel::to;
    let _: fn(Parallel<'w, 'r, S>, F) -> ParallelQuery<'w, 'r, S, Until<F>> = Parallel::until::<F>;
    let _: fn(ParallelQuery<'w, 'r, S, G>) -> Found<S::Cost> = ParallelQuery::cost;
    let _: fn(ParallelQuery<'w, 'r, S, G>) -> Found<(S, S::Cost)> = ParallelQuery::nearest;
    let _: fn(ParallelQuery<'w, 'r, S, G>) -> Found<Path<S>> = ParallelQuery::path;
}

fn network<'w, 'r, 'n, S: Moves + 'w + 'n>() {
    let _: fn(Search<'w, 'r, S>) -> Result<Network<S>, SearchError> = Search::prepare;
    let _: fn(&Network<S>) -> usize = Network::len;
    let _: fn(&Network<S>) -> bool = Network::is_empty;
    let _: fn(&Network<S>) -> Router<'_, S> = Network::router;
    let _: fn(&mut Router<'n, S>, &S, &S) -> Found<S::Cost> = Router::cost;
    let _: fn(&mut Router<'n, S>, &S, &S) -> Found<(S::Cost, Vec<S>)> = Router::route;
    let _: fn(&mut Router<'n, S>, &S, &S, &'w S::World<'w>) -> Found<Path<S>> = Router::path_in;
}
