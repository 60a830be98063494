//! Runs the workers of one process, on scoped threads so that they can borrow the world.

use std::any::Any;
use std::net::TcpStream;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread;

use search_core::Moves;
use search_core::private::{Gathered, Work};
use serde::Serialize;
use serde::de::DeserializeOwned;
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::allocator::TcpBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::{Allocator, Hooks};

use crate::link::Link;
use crate::mesh::Dataflow;
use crate::status::{Failure, Status};
use crate::{Cluster, ClusterError};

pub(crate) fn run<S: Moves + Send + Serialize + DeserializeOwned>(
    cluster: &Cluster,
    sockets: Vec<Option<TcpStream>>,
    work: Work<'_, S>,
) -> Result<Gathered<S>, ClusterError> {
    let Cluster { index, threads, patience, .. } = *cluster;
    let setup = |error| ClusterError::Setup { reason: format!("cannot use a connection: {error}") };
    let status = Arc::<Status>::default();
    let link = |(peer, socket): (_, Option<_>)| {
        socket.map(|it| Link::new(it, peer, patience, status.clone())).transpose()
    };
    let links =
        sockets.into_iter().enumerate().map(link).collect::<Result<Vec<_>, _>>().map_err(setup)?;

    let hooks = Hooks::default();
    let local = ProcessBuilder::new_typed_vector(threads, hooks.refill.clone(), None);
    let (builders, networking) =
        initialize_networking_from_sockets(local, links.clone(), index, threads, hooks)
            .map_err(setup)?;
    let results: Vec<_> = thread::scope(|scope| {
        for link in links.iter().flatten() {
            scope.spawn(|| link.keep_alive());
        }
        let spawn = |builder| scope.spawn(|| run_one(builder, index, &status, work));
        let workers: Vec<_> = builders.into_iter().map(spawn).collect();
        workers.into_iter().map(|worker| worker.join().flatten()).collect()
    });
    drop(networking);

    let answers =
        results.into_iter().map(|it| it.unwrap_or_else(|panic| panic::resume_unwind(panic)));
    // An answer that every worker has is right, whatever has happened to a peer since.
    let answer = answers.reduce(Option::and).flatten();
    answer.ok_or_else(|| {
        status.failure().expect("a worker stops only on a failure").to_error(cluster)
    })
}

/// A panic is caught here, because timely's queues would pass it on to its own threads.
fn run_one<S: Moves + Serialize + DeserializeOwned>(
    builder: TcpBuilder,
    process: usize,
    status: &Status,
    work: Work<'_, S>,
) -> thread::Result<Option<Gathered<S>>> {
    let mut dataflow = Dataflow::new(Allocator::Tcp(builder.build()), process, status);
    let answer = panic::catch_unwind(AssertUnwindSafe(|| work(&mut dataflow)))
        .inspect_err(|panic| status.fail(Failure::Failed(process, describe(&**panic))))?;
    let answer = answer.map_err(|error| status.fail(error)).ok();
    dataflow.finish();
    Ok(answer)
}

fn describe(panic: &(dyn Any + Send)) -> String {
    let message =
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
    message.map_or("it panicked".into(), |message| format!("it panicked: {message}"))
}
