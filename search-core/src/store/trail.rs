//! Parents, kept apart from the table so that only the questions that need them pay for them.
//!
//! A trail is a list of states, each with the link to the state that it was reached from. A state
//! that is reached again more cheaply is listed again, so every chain keeps the cost that it had.

use crate::error::Outcome;
use crate::limits::Budget;

/// A place in a trail.
pub(crate) type Link = u32;

/// What an engine keeps of a state's parent: a [`Link`], or `()` where no path is needed.
pub(crate) trait Parent: Copy {
    const KEPT: bool = size_of::<Self>() > 0;
    /// The parent of a start.
    const ROOT: Self;

    fn at(index: usize) -> Self;
    fn link(self) -> Link;
}

impl Parent for Link {
    const ROOT: Self = Self::MAX;

    #[inline(always)]
    fn at(index: usize) -> Self {
        index as Self
    }

    #[inline(always)]
    fn link(self) -> Link {
        self
    }
}

impl Parent for () {
    const ROOT: Self = ();

    #[inline(always)]
    fn at(_: usize) {}

    #[inline(always)]
    fn link(self) -> Link {
        Link::ROOT
    }
}

/// A list of states that each know their parent.
pub(crate) trait Trail<S> {
    fn entry(&self, link: Link) -> Option<(&S, Link)>;
}

impl<S, P: Parent> Trail<S> for [(S, P)] {
    #[inline(always)]
    fn entry(&self, link: Link) -> Option<(&S, Link)> {
        self.get(link as usize).map(|(state, parent)| (state, parent.link()))
    }
}

/// The states from a start to `link`, each as `keep` gives it.
pub(crate) fn route<'t, S: 't, T>(
    trail: &'t (impl Trail<S> + ?Sized),
    mut link: Link,
    keep: impl Fn(&'t S) -> T,
    budget: &mut Budget<'_>,
) -> Outcome<Vec<T>> {
    let mut route = Vec::new();
    while let Some((state, parent)) = trail.entry(link) {
        budget.push(&mut route, keep(state))?;
        link = parent;
    }
    route.reverse();
    Ok(route)
}

/// The state before the one at `link`, unless that is a start.
#[inline]
pub(crate) fn parent<S>(trail: &[(S, Link)], link: Link) -> Option<&S> {
    Some(&trail.get(trail[link as usize].1 as usize)?.0)
}
