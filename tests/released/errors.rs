//! The errors, and their fields.

use std::error::Error;
use std::time::Duration;

use search_core::{GraphError, GridError, SearchError};

use super::implements;

fn traits() {
    implements!(SearchError, GridError: Error + Clone + PartialEq + 'static);
    implements!(GraphError: Error + Clone + Eq + 'static);
}

fn is<T>(_: T) {}

#[allow(clippy::match_same_arms)]
fn search_error(error: SearchError) {
    match error {
        SearchError::StartOutOfBounds { field, reason, .. } => is::<[String; 2]>([field, reason]),
        SearchError::InvalidCost { name, reason, .. } => {
            is::<(&'static str, String)>((name, reason));
        }
        SearchError::CostOverflow { reason, .. } => is::<String>(reason),
        SearchError::StateLimit { limit, .. } => is::<u64>(limit),
        SearchError::MemoryLimit { limit, needed, .. } => is::<[u64; 2]>([limit, needed]),
        SearchError::TimedOut { limit, states, .. } => is::<(Duration, u64)>((limit, states)),
        SearchError::Cancelled { states, .. } => is::<u64>(states),
        SearchError::ZeroCostCycle { name, .. } => is::<&'static str>(name),
        SearchError::CountOverflow { .. } | SearchError::NegativeCycle { .. } => {}
        SearchError::NotReversible { name, .. } => is::<&'static str>(name),
        SearchError::InconsistentMoves { reason, .. } => is::<String>(reason),
        SearchError::InvalidArgument { reason, .. } => is::<String>(reason),
        _ => {}
    }
}

fn grid_error(error: GridError) {
    match error {
        GridError::Ragged { line, width, expected, .. } => {
            is::<[usize; 3]>([line, width, expected]);
        }
        GridError::NotAscii { line, column, cell, .. } => {
            is::<(usize, usize, char)>((line, column, cell));
        }
        GridError::InvalidToken { line, column, token, expected, .. } => {
            is::<(usize, usize, String, &'static str)>((line, column, token, expected));
        }
        GridError::TooLarge { height, width, .. } => is::<[usize; 2]>([height, width]),
        _ => {}
    }
}

fn graph_error(error: &GraphError) {
    match *error {
        GraphError::NoSuchNode { edge, node, nodes, .. } => is::<[usize; 3]>([edge, node, nodes]),
        GraphError::TooLarge { nodes, edges, .. } => is::<[usize; 2]>([nodes, edges]),
        _ => {}
    }
}
