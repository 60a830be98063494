//! Parents, kept apart from the table so that only the questions that need them pay for them.

use crate::error::Outcome;
use crate::limits::{bytes, too_many_states};

/// A place in a [`Trail`].
pub(crate) type Link = u32;

/// Each state that was reached, with the link to the state that it was reached from.
///
/// A state reached again more cheaply is added again, so every chain keeps the cost it had.
pub(crate) struct Trail<S> {
    /// `None` where the question needs no path.
    nodes: Option<Vec<(S, Link)>>,
}

impl<S: Clone> Trail<S> {
    /// The parent of a start.
    pub const ROOT: Link = Link::MAX;

    pub fn new(kept: bool) -> Self {
        Self { nodes: kept.then(Vec::new) }
    }

    #[inline(always)]
    pub fn add(&mut self, state: &S, parent: Link) -> Outcome<Link> {
        let Some(nodes) = &mut self.nodes else { return Ok(Self::ROOT) };
        if nodes.len() == Self::ROOT as usize {
            return Err(too_many_states(Self::ROOT.into()));
        }
        nodes.push((state.clone(), parent));
        Ok(nodes.len() as Link - 1)
    }

    pub fn bytes(&self) -> usize {
        self.nodes.as_ref().map_or(0, bytes)
    }

    fn nodes(&self) -> &[(S, Link)] {
        self.nodes.as_deref().unwrap_or_default()
    }

    #[inline(always)]
    pub fn state(&self, link: Link) -> &S {
        &self.nodes()[link as usize].0
    }

    /// The states in the order of their links.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = &S> + ExactSizeIterator {
        self.nodes().iter().map(|(state, _)| state)
    }

    /// The states from a start to `link`.
    pub fn route(&self, mut link: Link) -> Vec<S> {
        let mut route = Vec::new();
        while let Some((state, parent)) = self.nodes().get(link as usize) {
            route.push(state.clone());
            link = *parent;
        }
        route.reverse();
        route
    }
}
