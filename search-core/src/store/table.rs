//! The owner of a search's labels, which can move them between hashed and flat form.

use super::flat::is_marked;
use super::hashed::Hashed;
use super::{Cells, Recorded, Touched, Width, cell_key};
use crate::budget::Budget;
use crate::cost::{Key, Keyed};
use crate::error::Outcome;
use crate::problem::Deadline;
use crate::space::{Bounds, SearchSpace};

/// What a flat table holds for each numbered state.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub states: u64,
    /// Whether there is a bit for "visited".
    pub marks: bool,
    /// The width of a label, if there are labels.
    pub width: Option<Width>,
}

impl Layout {
    #[inline]
    pub fn bytes(self) -> u64 {
        let labels = self.width.map_or(0, |width| self.states.saturating_mul(width.0.into()));
        labels.saturating_add(self.words() * 8)
    }

    #[inline]
    fn words(self) -> u64 {
        if self.marks { self.states.div_ceil(64) } else { 0 }
    }
}

/// A label for each visited state. The parts that its form does not use are empty.
#[derive(Clone)]
pub(crate) struct Table<S, L: Copy> {
    /// `None` while the table is hashed.
    pub layout: Option<Layout>,
    pub hashed: Hashed<S, L>,
    pub visited: Vec<u64>,
    pub cells: Cells,
    /// What a flat table has in place of cells, for labels without keys.
    pub values: Vec<L>,
    pub touched: Touched,
    /// The least key that the cells can hold, which is 0 unless the labels are signed.
    pub base: Key,
}

impl<S: SearchSpace, L: Keyed> Table<S, L> {
    #[inline]
    pub fn new() -> Self {
        Self {
            layout: None,
            hashed: Hashed::new(),
            visited: Vec::new(),
            cells: Cells::NONE,
            values: Vec::new(),
            touched: Touched::default(),
            base: L::ZERO_KEY,
        }
    }

    /// Makes an empty table ready for labels from `least` upward.
    pub fn begin_at(&mut self, least: L) {
        self.base = if L::ZERO_KEY == 0 { 0 } else { least.to_key() };
    }

    #[inline(always)]
    fn label(&self, key: Key) -> L {
        L::from_key(if L::ZERO_KEY == 0 { key } else { key + self.base })
    }

    #[inline(always)]
    pub fn is_flat(&self) -> bool {
        Bounds::<S>::NUMBERED && self.layout.is_some()
    }

    /// The greatest key that the table can take as it is.
    #[inline]
    pub fn most(&self) -> Key {
        self.layout
            .and_then(|layout| layout.width)
            .filter(|_| size_of::<L>() > 0 && L::HAS_KEYS)
            .map_or(Key::MAX, |width| width.most().saturating_add(self.base))
    }

    /// The label of a visited state. A flat table without labels gives one for a state that was
    /// found to be invalid, too.
    #[inline(always)]
    pub fn get(&self, bounds: &Bounds<S>, state: &S) -> Option<L> {
        let number = bounds.number(state)?;
        if !self.is_flat() {
            self.hashed.get(state)
        } else if !L::HAS_KEYS {
            is_marked(&self.visited, number).then(|| self.values[number as usize])
        } else if size_of::<L>() > 0 || self.visited.is_empty() {
            // Without labels, a key other than 0 is a note of 0-1 BFS about an unvisited state.
            let key = self.cells.get(number).filter(|&key| size_of::<L>() > 0 || key == 0)?;
            Some(self.label(key))
        } else {
            is_marked(&self.visited, number).then(|| L::from_key(0))
        }
    }

    /// Every state that has a label, with that label.
    #[inline]
    pub fn iter<'a>(&'a self, bounds: &'a Bounds<S>) -> impl Iterator<Item = (S, L)> + 'a {
        let cells = self.cells.iter().map(|(number, key)| (number, self.label(key)));
        let values =
            (0..).zip(self.values.iter().copied()).filter(|it| is_marked(&self.visited, it.0));
        let flat = cells.chain(values).map(|(number, label)| (bounds.state(number), label));
        flat.chain(self.hashed.iter().map(|(state, label)| (state.clone(), label)))
    }

    /// Labels a state within bounds that is new or has a greater label, valid or not. The table
    /// must be able to take the label.
    #[inline]
    pub fn insert(
        &mut self,
        bounds: &Bounds<S>,
        state: &S,
        label: L,
        budget: &mut Budget<'_>,
    ) -> Outcome<Recorded> {
        let Some(number) = bounds.number(state).filter(|_| self.is_flat()) else {
            return self.hashed.insert(state, label, budget);
        };
        let known = self.get(bounds, state);
        let recorded = known.map_or(Recorded::New, |known| Recorded::compare(known, label, 0));
        if matches!(recorded, Recorded::New | Recorded::Lowered) {
            self.touched.note(number);
            if !self.visited.is_empty() {
                self.visited[(number / 64) as usize] |= 1 << (number % 64);
            }
            if !L::HAS_KEYS {
                self.values[number as usize] = label;
            } else if self.cells.len() > 0 {
                self.cells.set([number], cell_key(label, self.base));
            }
        }
        Ok(recorded)
    }

    /// Moves the labels into a flat table with this layout, or into a hashed one.
    pub fn change(
        &mut self,
        layout: Option<Layout>,
        bounds: &Bounds<S>,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        let mut new = Self { layout, base: self.base, ..Self::new() };
        let is_alike =
            |(old, new): (Layout, Layout)| old.marks == new.marks && old.states >= new.states;
        let widens = L::HAS_KEYS && self.layout.zip(layout).is_some_and(is_alike);
        if let Some(layout) = layout {
            if !L::HAS_KEYS {
                new.values = budget.zeroed(L::from_key(0), layout.states as usize)?;
            } else if let Some(width) = layout.width {
                new.cells = Cells::new(layout.states as usize, width, budget)?;
            }
            if widens {
                self.cells.copy_to(&mut new.cells, budget)?;
                std::mem::swap(&mut self.visited, &mut new.visited);
            } else if layout.marks {
                new.visited = budget.zeroed(0, layout.words() as usize)?;
            }
        }
        if !widens && (self.is_flat() || self.hashed.len() > 0) {
            budget.for_each(self.iter(bounds), |(state, label), budget| {
                new.insert(bounds, &state, label, budget).map(drop)
            })?;
        }
        std::mem::replace(self, new).free(budget);
        Ok(())
    }

    /// Takes every label, and keeps the form and the memory.
    pub fn clear(&mut self) {
        self.hashed.clear();
        self.cells.clear(self.touched.numbers());
        match self.touched.numbers().filter(|_| !self.visited.is_empty()) {
            Some(numbers) => numbers.iter().for_each(|&it| self.visited[(it / 64) as usize] = 0),
            None => self.visited.fill(0),
        }
        self.touched.forget();
        self.base = L::ZERO_KEY;
    }

    pub fn free(self, budget: &mut Budget<'_>) {
        self.hashed.free(budget);
        self.cells.free(budget);
        budget.free(self.visited);
        budget.free(self.values);
        self.touched.free(budget);
    }
}
