//! The first failure of a run, which all threads of a process watch and all processes learn.

use std::sync::OnceLock;
use std::time::Duration;

use search_core::SearchError;
use search_core::private::{Encoded, decode, encode};
use serde::{Deserialize, Serialize};

use crate::facts::HASHING;
use crate::{Cluster, ClusterError};

/// A [`ClusterError`] in a form that can be sent. A process is known by its index.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Failure {
    Search(Encoded),
    Silent(usize, Duration),
    Failed(usize, String),
    /// These two processes hash a state differently.
    Hashing([usize; 2]),
}

impl From<SearchError> for Failure {
    fn from(error: SearchError) -> Self {
        Self::Search(encode(&error))
    }
}

impl Failure {
    pub fn to_error(&self, cluster: &Cluster) -> ClusterError {
        let address = |index: usize| cluster.addresses[index];
        match self.clone() {
            Self::Search(error) => decode(error).into(),
            Self::Silent(peer, patience) => ClusterError::Silent { peer: address(peer), patience },
            Self::Failed(peer, reason) => ClusterError::Failed { peer: address(peer), reason },
            Self::Hashing([first, second]) => {
                let peer = if first == cluster.index { second } else { first };
                ClusterError::Mismatch { peer: address(peer), reason: HASHING.into() }
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Status(OnceLock<Failure>);

impl Status {
    /// Ends the run, unless it has failed before. Later failures only follow from the first.
    pub fn fail(&self, failure: impl Into<Failure>) {
        _ = self.0.set(failure.into());
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.0.get()
    }
}
