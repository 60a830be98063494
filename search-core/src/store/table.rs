//! A label for each visited state, hashed at first and flat once that pays.

use super::{Cells, Hashed, Relaxed, Store, width_for};
use crate::cost::Keyed;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::{Deadline, Problem};
use crate::space::{Bounds, SearchSpace};
use crate::strategy::flat_pays;

/// The parts that its form does not use are empty.
#[derive(Clone)]
pub(crate) struct Table<S, L: Copy> {
    /// Every label while the table is hashed. After that, those that no cell can hold.
    pub hashed: Hashed<S, L>,
    pub cells: Cells,
    /// What a flat table has in place of cells, for labels without keys.
    pub values: Vec<Option<L>>,
    /// How many numbers the flat part has.
    pub count: u64,
}

impl<S: SearchSpace, L: Keyed> Table<S, L> {
    #[inline]
    pub fn new() -> Self {
        Self { hashed: Hashed::new(), cells: Cells::default(), values: Vec::new(), count: 0 }
    }

    #[inline(always)]
    pub fn is_flat(&self) -> bool {
        Bounds::<S>::NUMBERED && self.count > 0
    }

    #[inline(always)]
    pub fn get(&self, bounds: &Bounds<S>, state: &S) -> Option<L> {
        self.at(state, bounds.number(state)?)
    }

    #[inline(always)]
    fn at(&self, state: &S, number: u64) -> Option<L> {
        match self.flat_label(number) {
            None if const { !Bounds::<S>::NUMBERED } => self.hashed.get(state),
            None if self.hashed.len() > 0 => self.hashed_label(state),
            label => label,
        }
    }

    /// A call keeps the way to a flat label short.
    #[inline(never)]
    fn hashed_label(&self, state: &S) -> Option<L> {
        self.hashed.get(state)
    }

    #[inline(always)]
    fn flat_label(&self, number: u64) -> Option<L> {
        if const { !Bounds::<S>::NUMBERED } {
            None
        } else if const { L::HAS_KEYS } {
            self.cells.get(number)
        } else {
            *self.values.get(number as usize)?
        }
    }

    /// Every state that has a label, with that label.
    #[inline]
    pub fn iter<'a>(&'a self, bounds: &'a Bounds<S>) -> impl Iterator<Item = (S, L)> + 'a {
        let values =
            (0..).zip(&self.values).filter_map(|(number, label)| Some((number, (*label)?)));
        let flat = self.cells.iter().chain(values).map(|(at, label)| (bounds.state(at), label));
        flat.chain(self.hashed.iter().map(|(state, label)| (state.clone(), label)))
    }

    /// Labels a state that is new or has a greater label, valid or not. A label that no cell holds
    /// must never fall to one that does.
    #[inline]
    pub fn insert(
        &mut self,
        (state, number): (&S, u64),
        label: L,
        budget: &mut Budget<'_>,
    ) -> Outcome<Relaxed> {
        if self.is_flat() {
            let known = self.flat_label(number);
            let relaxed = known.map_or(Relaxed::New, |known| Relaxed::compare(known, label));
            if matches!(relaxed, Relaxed::Tied | Relaxed::Refused) {
                return Ok(relaxed);
            } else if const { !L::HAS_KEYS } {
                self.values[number as usize] = Some(label);
                return Ok(relaxed);
            } else if self.cells.set(number, label) {
                return Ok(relaxed);
            }
        }
        self.hashed.insert(state, label, budget)
    }

    /// Labels a state of a flat table for good, and widens the cells if need be.
    #[inline(always)]
    pub fn record(
        &mut self,
        number: u64,
        state: impl FnOnce() -> S,
        label: L,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        if self.cells.set(number, label) {
            Ok(())
        } else {
            self.widen((&state(), number), label, budget)
        }
    }

    /// Where wider cells would take too much memory, the label is hashed instead.
    #[cold]
    fn widen(&mut self, placed: (&S, u64), label: L, budget: &mut Budget<'_>) -> Outcome {
        let (width, hashed_bytes) = (width_for(label), Hashed::<S, L>::bytes(budget.states()));
        let bytes = self.count.saturating_mul(width as u64);
        if width > self.cells.width && flat_pays(bytes, self.count, hashed_bytes, budget) {
            let mut wider = Cells::new(self.count as usize, width, budget)?;
            budget.for_each(self.cells.iter::<L>(), |(number, label), _| {
                wider.set(number, label);
                Ok(())
            })?;
            budget.free(std::mem::replace(&mut self.cells, wider).bytes);
        }
        self.insert(placed, label, budget).map(drop)
    }

    /// The count of the bounds, if a flat table of so many `bits` a number pays for so many states.
    #[inline]
    pub fn flat_count(
        &self,
        bounds: &Bounds<S>,
        bits: usize,
        states: u64,
        budget: &Budget<'_>,
    ) -> Option<u64> {
        let hashed_bytes = Hashed::<S, L>::bytes(self.hashed.len() as u64);
        let bytes = |count: u64| count.saturating_mul(bits as u64) / 8;
        bounds.count().filter(|&it| it > 0 && flat_pays(bytes(it), states, hashed_bytes, budget))
    }

    /// Moves the labels of a hashed table into `count` cells of this width.
    #[inline]
    pub fn flatten(
        &mut self,
        bounds: &Bounds<S>,
        count: u64,
        width: usize,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        if const { L::HAS_KEYS } {
            self.cells = Cells::new(count as usize, width, budget)?;
        } else {
            self.values = budget.zeroed(None, count as usize)?;
        }
        self.count = count;
        if self.hashed.len() > 0 {
            let hashed = std::mem::replace(&mut self.hashed, Hashed::new());
            budget.for_each(hashed.iter(), |(state, label), budget| {
                let number = bounds.number(state).unwrap_or_default();
                self.insert((state, number), label, budget).map(drop)
            })?;
            hashed.free(budget);
        }
        Ok(())
    }

    /// Makes a hashed table flat, if that pays for so many states in cells of this width.
    pub fn review(
        &mut self,
        bounds: &Bounds<S>,
        states: u64,
        width: usize,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        match self.flat_count(bounds, 8 * width, states, budget) {
            Some(count) => self.flatten(bounds, count, width, budget),
            None => Ok(()),
        }
    }

    /// Takes every label, and keeps the form and the memory. `numbers` are those of the labelled
    /// states, if they are known.
    pub fn clear(&mut self, numbers: Option<impl Iterator<Item = u64>>) {
        self.hashed.clear();
        let (bytes, width) = (&mut self.cells.bytes, self.cells.width);
        let Some(numbers) = numbers else {
            self.values.fill(None);
            return bytes.fill(0);
        };
        for number in numbers.map(|number| number as usize) {
            if const { !L::HAS_KEYS } {
                self.values[number] = None;
            } else {
                // Every other cell is cleared too, so the cells after this one may as well be.
                bytes[number * width..][..8].fill(0);
            }
        }
    }

    pub fn free(self, budget: &mut Budget<'_>) {
        self.hashed.free(budget);
        budget.free(self.cells.bytes);
        budget.free(self.values);
    }
}

/// The table in any form, at the price of asking which it has.
impl<S: SearchSpace, L: Keyed> Store<S, L> for Table<S, L> {
    #[inline(always)]
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64> {
        problem.number(state).filter(|_| problem.is_valid(state))
    }

    #[inline]
    fn get(&self, problem: &impl Problem<State = S>, state: &S) -> Option<L> {
        self.at(state, problem.number(state)?)
    }

    #[inline(always)]
    fn relax(
        &mut self,
        _: &impl Problem<State = S>,
        placed: (&S, u64),
        label: L,
        budget: &mut Budget<'_>,
    ) -> Outcome<Relaxed> {
        self.insert(placed, label, budget)
    }
}

/// The flat part for labels without keys.
impl<S, L: Keyed> Store<S, L> for [Option<L>] {
    #[inline(always)]
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64> {
        problem.number(state)
    }

    #[inline(always)]
    fn get(&self, problem: &impl Problem<State = S>, state: &S) -> Option<L> {
        self[problem.number(state)? as usize]
    }

    #[inline(always)]
    fn relax(
        &mut self,
        problem: &impl Problem<State = S>,
        (state, number): (&S, u64),
        label: L,
        _: &mut Budget<'_>,
    ) -> Outcome<Relaxed> {
        let known = &mut self[number as usize];
        if known.is_some_and(|known| known <= label) || !problem.is_valid(state) {
            return Ok(if *known == Some(label) { Relaxed::Tied } else { Relaxed::Refused });
        }
        Ok(if known.replace(label).is_none() { Relaxed::New } else { Relaxed::Lowered })
    }
}
