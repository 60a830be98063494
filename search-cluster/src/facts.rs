//! What the processes must agree on before they search.

use std::collections::BTreeSet;

use search_core::Moves;
use search_core::private::Partitioned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Cluster, ClusterError, owner};

/// A longer value is compared by its hash, and not shown.
const LONGEST: usize = 100;

/// What differs between processes that would give a state different owners.
pub(crate) const HASHING: &str = "platform or build, which hashes states";

/// Each fact's name, and its value.
#[derive(Serialize, Deserialize)]
pub(crate) struct Facts(Vec<(String, Value)>);

#[derive(PartialEq, Serialize, Deserialize)]
enum Value {
    Shown(String),
    Hashed([u8; 32]),
}

impl Facts {
    pub fn of<'w, S: Moves + Send + Sync + Serialize + 'w>(
        cluster: &Cluster,
        question: &Partitioned<'w, '_, '_, S>,
    ) -> Result<Self, ClusterError>
    where
        S::World<'w>: Sync,
    {
        let unsendable = |error| ClusterError::Setup {
            reason: format!("a state cannot be serialised: {error}"),
        };
        let starts = question.starts().map(|start| postcard::to_stdvec(&start));
        let mut starts = starts.collect::<Result<Vec<_>, _>>().map_err(unsendable)?;
        starts.sort_unstable();
        starts.dedup();
        let owners: BTreeSet<_> = question.starts().map(|(start, _)| owner::hash(start)).collect();
        let owners = format!("{} {owners:?}", owner::hash_of_standard_types());
        let goal = postcard::to_stdvec(&question.goal_state).map_err(unsendable)?;

        let hashed = |bytes: &[u8]| Value::Hashed(Sha256::digest(bytes).into());
        let value = |text: String| {
            if text.len() > LONGEST { hashed(text.as_bytes()) } else { Value::Shown(text) }
        };
        let settings = [
            ("version of search-cluster", env!("CARGO_PKG_VERSION").into()),
            ("source of search-core or search-cluster", env!("SOURCE_HASH").into()),
            ("list of addresses", format!("{:?}", cluster.addresses)),
            ("number of threads", cluster.threads.to_string()),
            ("`world_id`", cluster.world_id.map_or("none".into(), |id| id.to_string())),
        ];
        let facts =
            settings.into_iter().chain(question.facts()).map(|(name, it)| (name, value(it)));
        let facts = facts.chain([
            ("goal", hashed(&goal)),
            ("starts", hashed(&starts.concat())),
            (HASHING, hashed(owners.as_bytes())),
        ]);
        Ok(Self(facts.map(|(name, value)| (name.into(), value)).collect()))
    }

    /// The first fact in which a peer differs, in words. The versions come first, so that a peer
    /// with other facts is told from them.
    pub fn difference(&self, peer: &Self) -> Option<String> {
        let ((name, ours), (_, theirs)) = self.0.iter().zip(&peer.0).find(|(a, b)| a != b)?;
        Some(match (ours, theirs) {
            (Value::Shown(ours), Value::Shown(theirs)) => {
                format!("{name}: {theirs} there, and {ours} here")
            }
            _ => name.clone(),
        })
    }
}
