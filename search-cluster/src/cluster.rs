//! The settings of a cluster, and its questions.

use std::fmt::{self, Debug};
use std::net::SocketAddr;
use std::time::Duration;

use search_core::private::{Gathered, Partitioned};
use search_core::{Census, Goal, Moves, Path, Query, Search};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::facts::Facts;
use crate::join::join;
use crate::{ClusterError, workers};

/// More threads than this in one process are taken for a slip.
const MOST_THREADS: usize = 1024;

/// One process's view of a cluster. Each question connects to the others anew, so all must ask the
/// same questions in the same order.
///
/// Moves must have constant integer costs. `max_states` counts the states of all processes, and
/// `max_memory` applies to each. See the [crate](crate) for an example.
#[derive(Clone)]
#[must_use = "a cluster does nothing until it is asked a question"]
pub struct Cluster {
    pub(crate) addresses: Vec<SocketAddr>,
    pub(crate) index: usize,
    pub(crate) threads: usize,
    pub(crate) secret: Vec<u8>,
    pub(crate) patience: Duration,
    pub(crate) world_id: Option<u64>,
}

impl Cluster {
    /// The process that listens at `addresses[index]`. All are given the same list.
    pub fn new(addresses: Vec<SocketAddr>, index: usize) -> Self {
        let patience = Duration::from_secs(30);
        Self { addresses, index, threads: 1, secret: Vec::new(), patience, world_id: None }
    }

    /// How many threads search in each process. It must be equal everywhere, and is 1 by default.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// What a process must know to join. It is never sent. Without one, or with an empty one, all
    /// addresses must be loopback addresses.
    pub fn secret(self, secret: impl AsRef<[u8]>) -> Self {
        Self { secret: secret.as_ref().to_vec(), ..self }
    }

    /// How long a peer may take to start, and may be silent after that. The default is 30 seconds.
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// A number that must be equal everywhere, such as a hash of the world. The cluster cannot look
    /// into a world, and processes with different ones would give a wrong answer.
    pub fn world_id(self, world_id: u64) -> Self {
        Self { world_id: Some(world_id), ..self }
    }

    /// Like [`Search::census`].
    ///
    /// # Errors
    /// If any process meets a limit or a fault, or the processes cannot work together; see
    /// [`ClusterError`].
    ///
    /// # Panics
    /// If a move panics in this process. The others then get an error.
    pub fn census<'w, S>(&self, search: Search<'w, '_, S>) -> Result<Census<S>, ClusterError>
    where
        S: Moves + Send + Sync + Serialize + DeserializeOwned + 'w,
        S::World<'w>: Sync,
    {
        let mut question = Partitioned::census(search)?;
        let gathered = self.answer(&mut question)?;
        Ok(question.into_census(gathered))
    }

    /// Like [`Query::path`]. Every process gets the same path.
    ///
    /// # Errors
    /// As for [`census`](Self::census).
    ///
    /// # Panics
    /// If a move or the goal panics in this process. The others then get an error.
    pub fn path<'w, S, G>(
        &self,
        query: Query<'w, '_, S, G>,
    ) -> Result<Option<Path<S>>, ClusterError>
    where
        S: Moves + Send + Sync + Serialize + DeserializeOwned + 'w,
        S::World<'w>: Sync,
        G: Goal<S> + Send,
    {
        let mut question = Partitioned::path(query)?;
        let gathered = self.answer(&mut question)?;
        Ok(question.into_path(&gathered)?)
    }

    fn answer<'w, S>(
        &self,
        question: &mut Partitioned<'w, '_, '_, S>,
    ) -> Result<Gathered<S>, ClusterError>
    where
        S: Moves + Send + Sync + Serialize + DeserializeOwned + 'w,
        S::World<'w>: Sync,
    {
        self.check().map_err(|reason| ClusterError::Setup { reason })?;
        let sockets = join(self, Facts::of(self, question)?, &mut || question.idle())?;
        question.run(self.threads, |work| workers::run(self, sockets, work))
    }

    fn check(&self) -> Result<(), String> {
        let Self { addresses, index, threads, secret, patience, .. } = self;
        let is_repeated = |&(place, address): &(usize, _)| addresses[..place].contains(address);
        let is_exposed =
            |it: &&SocketAddr| secret.is_empty() && !it.ip().to_canonical().is_loopback();
        let is_vague =
            |it: &&SocketAddr| addresses.len() > 1 && (it.port() == 0 || it.ip().is_unspecified());
        Err(if *index >= addresses.len() {
            format!("the index is {index}, but there are {} addresses", addresses.len())
        } else if !(1..=MOST_THREADS).contains(threads) {
            format!("`threads` is {threads}; pass 1 to {MOST_THREADS}")
        } else if patience.is_zero() {
            "`patience` is zero; pass a time in which the peers can answer".into()
        } else if let Some(address) = addresses.iter().find(is_exposed) {
            format!("{address} is no loopback address, so the cluster needs a `secret`")
        } else if let Some(address) = addresses.iter().find(is_vague) {
            format!("the peers cannot connect to {address}; name a host and a port")
        } else if let Some((_, address)) = addresses.iter().enumerate().find(is_repeated) {
            format!("{address} is listed twice; give each process an address of its own")
        } else {
            return Ok(());
        })
    }
}

/// It leaves out the secret.
impl Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cluster")
            .field("addresses", &self.addresses)
            .field("index", &self.index)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
