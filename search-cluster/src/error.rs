//! Why a cluster gave no answer.

use std::error::Error;
use std::fmt;
use std::net::SocketAddr;
use std::time::Duration;

use search_core::SearchError;

/// Why a cluster gave no answer. A failure in one process ends all of them with that cause.
///
/// ```
/// use search_cluster::{Cluster, ClusterError};
/// # use search_core::prelude::*;
/// # #[derive(SearchSpace, Clone, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
/// # struct Switch(bool);
/// # #[moves]
/// # impl Switch {
/// #     #[step(cost = 1)]
/// #     fn flip(&self) -> Self { Self(!self.0) }
/// # }
///
/// let alone = Cluster::new(vec!["127.0.0.1:7000".parse()?], 0);
/// let census = alone.census(Switch(false).search().max_states(1));
/// assert!(matches!(census, Err(ClusterError::Search(SearchError::StateLimit { .. }))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClusterError {
    /// The search met a limit or a fault in the declaration, in this process or in another.
    Search(SearchError),
    /// The cluster's settings make no sense, or this process cannot listen at its address.
    #[non_exhaustive]
    Setup {
        /// What is wrong and what to do, in words.
        reason: String,
    },
    /// A peer has not started, cannot be reached, or has another secret.
    #[non_exhaustive]
    Absent {
        /// Its address.
        peer: SocketAddr,
        /// How long it was awaited.
        patience: Duration,
    },
    /// A peer runs another search or another build.
    #[non_exhaustive]
    Mismatch {
        /// Its address.
        peer: SocketAddr,
        /// What differs, in words.
        reason: String,
    },
    /// A peer has sent nothing for too long. One that is only busy is never silent.
    #[non_exhaustive]
    Silent {
        /// Its address.
        peer: SocketAddr,
        /// How long it was awaited.
        patience: Duration,
    },
    /// A process has died or panicked, its connection has broken, or a state does not survive
    /// serialisation.
    #[non_exhaustive]
    Failed {
        /// Its address.
        peer: SocketAddr,
        /// What happened, in words.
        reason: String,
    },
}

impl fmt::Display for ClusterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Search(error) => error.fmt(f),
            Self::Setup { reason } => f.write_str(reason),
            Self::Absent { peer, patience } => write!(
                f,
                "the process at {peer} did not join within {patience:?}; \
                 start it with the same addresses and secret, or raise `patience`"
            ),
            Self::Mismatch { peer, reason } => write!(
                f,
                "the process at {peer} differs in its {reason}; \
                 run the same program on the same input everywhere"
            ),
            Self::Silent { peer, patience } => write!(
                f,
                "the process at {peer} has been silent for {patience:?}; \
                 check that it is running, or raise `patience`"
            ),
            Self::Failed { peer, reason } => {
                write!(f, "the process at {peer} has failed: {reason}")
            }
        }
    }
}

impl Error for ClusterError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        // The message is already the search's, so that error is no further cause.
        if let Self::Search(error) = self { error.source() } else { None }
    }
}

impl From<SearchError> for ClusterError {
    fn from(error: SearchError) -> Self {
        Self::Search(error)
    }
}
