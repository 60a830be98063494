//! Takes states out of tables, which only the repair of a flow field does.

use std::hash::Hash;

use super::{Hashed, Unaligned};
use crate::cost::Keyed;
use crate::limits::bytes_of;
use crate::space::SearchSpace;
use crate::store::{Index, Link, Table};

impl<S: Clone + Eq + Hash, L: Keyed> Hashed<S, L> {
    /// Takes a state out. The last entry moves to its place.
    fn remove(&mut self, state: &S) {
        let (slot, link) = self.find(state, self.hasher.hash(state));
        let Some(place) = (link as usize).checked_sub(1) else { return };
        self.slots.vacate(slot);
        self.entries.swap_remove(place);
        if let Some((moved, _)) = self.entries.get(place) {
            let last = self.entries.len() + 1;
            let (slot, _) = self.slots.find(self.hasher.hash(moved), |link| link == last);
            self.slots.0[slot] -= last as u64 - u64::from(link);
        }
    }

    /// The bytes that it has allocated.
    pub fn held(&self) -> u64 {
        bytes_of::<(S, Unaligned<L>)>(self.entries.capacity())
            + bytes_of::<u64>(self.slots.0.capacity())
    }
}

impl<S: SearchSpace, L: Keyed> Table<S, L> {
    /// Takes the label of the state with this number.
    #[inline]
    pub fn remove(&mut self, state: &S, number: u64) {
        if self.hashed.len() > 0 {
            self.hashed.remove(state);
        }
        if self.is_flat() && L::HAS_KEYS {
            let width = self.cells.width;
            self.cells.bytes[number as usize * width..][..width].fill(0);
        } else if self.is_flat() {
            self.values[number as usize] = None;
        }
    }

    /// The bytes that it has allocated.
    pub fn held(&self) -> u64 {
        self.hashed.held()
            + bytes_of::<u8>(self.cells.bytes.capacity())
            + bytes_of::<Option<L>>(self.values.capacity())
    }
}

impl<S: SearchSpace> Index<S> {
    /// Forgets the place of the state with this number. [`Index::add`] no longer works after it.
    pub fn remove(&mut self, state: &S, number: u64) {
        match self {
            Self::Flat(links) => links[number as usize] = 0,
            Self::Hashed(links) => links.remove(state),
        }
    }

    /// The bytes that it has allocated.
    pub fn held(&self) -> u64 {
        match self {
            Self::Flat(links) => bytes_of::<Link>(links.capacity()),
            Self::Hashed(links) => links.held(),
        }
    }
}
