//! The released API and flags, which must keep working as they are. Add to this file, and never
//! loosen it.

#![allow(dead_code, reason = "a function that is never called is still checked")]
#![allow(clippy::type_complexity, reason = "signatures are spelt out")]

use std::error::Error;
use std::fmt::Debug;
use std::net::SocketAddr;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::Command;
use std::time::Duration;

use search_cluster::{Cluster, ClusterError};
use search_core::{Census, Direction, Goal, Moves, Offset, Path, Pos, Query, Search, SearchError};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn traits() {
    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn error<T: Error + PartialEq + From<SearchError>>() {}
    fn sent<T: Serialize + DeserializeOwned>() {}

    plain::<(Cluster, ClusterError)>();
    error::<ClusterError>();
    sent::<(Pos, Offset, Direction)>();
}

fn building(secret: impl AsRef<[u8]>) -> Cluster {
    let new: fn(Vec<SocketAddr>, usize) -> Cluster = Cluster::new;
    let _: fn(Cluster, usize) -> Cluster = Cluster::threads;
    let _: fn(Cluster, Duration) -> Cluster = Cluster::patience;
    let _: fn(Cluster, u64) -> Cluster = Cluster::world_id;
    new(Vec::new(), 0).secret(secret)
}

fn asking<'w, 'r, S, G: Goal<S> + Send>()
where
    S: Moves<World<'w>: Sync> + Send + Sync + Serialize + DeserializeOwned + 'w,
{
    let _: fn(&Cluster, Search<'w, 'r, S>) -> Result<Census<S>, ClusterError> =
        Cluster::census::<S>;
    let _: fn(&Cluster, Query<'w, 'r, S, G>) -> Result<Option<Path<S>>, ClusterError> =
        Cluster::path::<S, G>;
}

fn fields(error: ClusterError) {
    fn is<T>(_: T) {}

    let _: fn(SearchError) -> ClusterError = ClusterError::Search;
    match error {
        ClusterError::Setup { reason, .. } => is::<String>(reason),
        ClusterError::Absent { peer, patience, .. }
        | ClusterError::Silent { peer, patience, .. } => {
            is::<(SocketAddr, Duration)>((peer, patience));
        }
        ClusterError::Mismatch { peer, reason, .. } | ClusterError::Failed { peer, reason, .. } => {
            is::<(SocketAddr, String)>((peer, reason));
        }
        _ => {}
    }
}

/// The example reads its flags in order and stops at the request for help, so it starts no cluster.
#[test]
fn the_example_takes_its_released_flags() {
    let flags = "2x2 --processes 2 --threads 2 --addresses 127.0.0.1:1,127.0.0.1:2 --index 0";
    for help in ["--help", "-h"] {
        let output = Command::new(env!("CARGO"))
            // From another folder, Cargo would replace the program while another test runs it.
            .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
            .args(["run", "--quiet", "--example", "count_puzzle", "--"])
            .args(flags.split(' ').chain([help]))
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(flags.split(' ').filter(|it| it.starts_with("--")).all(|it| text.contains(it)));
    }
}
