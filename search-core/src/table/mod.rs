//! What a search remembers of each state.
//!
//! A table starts hashed, so that a small search never pays for large bounds, and turns flat
//! once enough states are reached. The flat part has no cells until then, so its bounds check
//! is also the test of which part is in use.

mod flat;
mod hashed;
mod hasher;
mod keep;

pub(crate) use flat::Cells;
use flat::{Flat, INVALID, UNSEEN, width_for};
use hashed::Hashed;
pub(crate) use hasher::FastHash;
pub(crate) use keep::{Keep, Marks, Values};

use crate::error::Outcome;
use crate::limits::Budget;
use crate::space::{Bounds, SearchSpace};

/// The flat bytes that one reached state justifies: about what hashing it costs in time.
const BYTES_PER_STATE: u64 = 512;
/// A flat table this small is cheaper than the first hashed one.
const TINY: u64 = 4096;

#[derive(Clone)]
pub(crate) struct Table<S: SearchSpace, K = Values> {
    bounds: Bounds<S>,
    flat: Flat<K>,
    reached: Hashed<S, K>,
    invalid: Hashed<S, ()>,
    /// The greatest value in `reached`, which decides how wide flat cells must be.
    greatest: u64,
    /// How many hashed states make it worth asking again whether to turn flat.
    next_review: u64,
}

/// What became of a state that was offered to a table.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Offered {
    Refused,
    New,
    Replaced,
}

impl<S: SearchSpace, K: Keep> Table<S, K> {
    pub fn new(bounds: &Bounds<S>, budget: &mut Budget<'_>) -> Self {
        budget.report(|report| report.table = "hashed");
        Self {
            bounds: bounds.clone(),
            flat: Flat::new(0, 1),
            reached: Hashed::new(),
            invalid: Hashed::new(),
            greatest: 0,
            next_review: 0,
        }
    }

    /// The value of a reached state.
    #[inline(always)]
    pub fn get(&self, state: &S) -> Option<u64> {
        let number = self.bounds.number(state)?;
        match self.flat_tag(number) {
            Some(UNSEEN | INVALID) => None,
            Some(_) => Some(self.flat.value(number)),
            None => {
                self.reached.find(state).ok().map(|index| self.reached.entries[index].1.unpack())
            }
        }
    }

    #[inline(always)]
    fn flat_tag(&self, number: u64) -> Option<u8> {
        if Bounds::<S>::NUMBERED { self.flat.tag(number) } else { None }
    }

    /// Reads what a search for `state` reads first, so that it is in the cache by then.
    #[inline(always)]
    pub fn touch(&self, state: &S) -> u8 {
        self.reached.touch(state)
    }

    /// Every reached state and its value.
    pub fn iter(&self) -> impl Iterator<Item = (S, u64)> + '_ {
        let flat = self.flat.reached().map(|(number, value)| (self.bounds.state(number), value));
        flat.chain(
            self.reached.entries.iter().map(|(state, value)| (state.clone(), value.unpack())),
        )
    }

    /// Records `value` for a state within bounds that is new and `valid`, or that has a value
    /// which `replaces` wants gone.
    ///
    /// `valid` is asked once for each state.
    #[inline(always)]
    pub fn offer(
        &mut self,
        state: &S,
        value: u64,
        valid: impl Fn(&S) -> bool,
        replaces: Option<impl FnOnce(u64) -> bool>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Offered> {
        let Some(number) = self.bounds.number(state) else { return Ok(Offered::Refused) };
        let offered = match self.flat_tag(number) {
            Some(UNSEEN) if valid(state) => Offered::New,
            Some(UNSEEN) => {
                self.flat.reject(number);
                return Ok(Offered::Refused);
            }
            Some(INVALID) => return Ok(Offered::Refused),
            Some(_) => {
                if !replaces.is_some_and(|replaces| replaces(self.flat.value(number))) {
                    return Ok(Offered::Refused);
                }
                Offered::Replaced
            }
            None if Bounds::<S>::NUMBERED => {
                return self.offer_outlined(state.clone(), value, valid, replaces, budget);
            }
            None => return self.offer_hashed(state, value, valid, replaces, budget),
        };
        if self.flat.holds(value) {
            self.flat.set([number], value);
        } else {
            self.set_numbered([number], value, budget)?;
        }
        Ok(offered)
    }

    /// Records `value` for a state within bounds that is new and `valid`, and says whether it was.
    #[inline(always)]
    pub fn insert(
        &mut self,
        state: &S,
        value: u64,
        valid: impl Fn(&S) -> bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<bool> {
        Ok(self.offer(state, value, valid, None::<fn(u64) -> bool>, budget)? == Offered::New)
    }

    /// The value of a reached state, or else `value`, which it records if `insert` would.
    #[inline(always)]
    pub fn get_or_insert(
        &mut self,
        state: &S,
        value: u64,
        valid: impl Fn(&S) -> bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<u64>> {
        let mut known = None;
        let note = |value| {
            known = Some(value);
            false
        };
        let offered = self.offer(state, value, valid, Some(note), budget)?;
        Ok(if offered == Offered::New { Some(value) } else { known })
    }

    /// Keeps hashing out of the loops that mostly run flat. It takes a copy of the state, so that
    /// their own can stay in registers.
    #[inline(never)]
    #[allow(clippy::needless_pass_by_value)]
    fn offer_outlined(
        &mut self,
        state: S,
        value: u64,
        valid: impl Fn(&S) -> bool,
        replaces: Option<impl FnOnce(u64) -> bool>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Offered> {
        let offered = self.offer_hashed(&state, value, valid, replaces, budget)?;
        if offered != Offered::Refused {
            self.greatest = self.greatest.max(K::pack(value).unpack());
        }
        if self.hashed_states() >= self.next_review {
            self.flatten_if_due(budget);
        }
        Ok(offered)
    }

    #[inline(always)]
    fn offer_hashed(
        &mut self,
        state: &S,
        value: u64,
        valid: impl Fn(&S) -> bool,
        replaces: Option<impl FnOnce(u64) -> bool>,
        budget: &mut Budget<'_>,
    ) -> Outcome<Offered> {
        match self.reached.find(state) {
            Ok(index) => {
                let known = &mut self.reached.entries[index].1;
                if replaces.is_some_and(|replaces| replaces(known.unpack())) {
                    *known = K::pack(value);
                    return Ok(Offered::Replaced);
                }
            }
            Err(_) if self.invalid.contains(state) => {}
            Err(vacancy) if valid(state) => {
                self.reached.insert(vacancy, (state.clone(), K::pack(value)), budget)?;
                return Ok(Offered::New);
            }
            Err(_) => self.invalid.set(state.clone(), (), budget)?,
        }
        Ok(Offered::Refused)
    }

    /// Gives a value to states known by their numbers, which need not be checked.
    #[inline(never)]
    pub fn set_numbered(
        &mut self,
        numbers: impl IntoIterator<Item = u64>,
        value: u64,
        budget: &mut Budget<'_>,
    ) -> Outcome {
        self.make_room_for(value, budget)?;
        if self.is_flat() {
            self.flat.set(numbers, value);
            return Ok(());
        }
        numbers.into_iter().try_for_each(|number| self.set_hashed(number, value, budget))
    }

    fn set_hashed(&mut self, number: u64, value: u64, budget: &mut Budget<'_>) -> Outcome {
        self.greatest = self.greatest.max(value);
        self.reached.set(self.bounds.state(number), K::pack(value), budget)
    }

    pub fn is_flat(&self) -> bool {
        self.flat.bytes() > 0
    }

    /// Whether the table is flat, or half way to turning flat.
    pub fn is_filling(&self) -> bool {
        let justified = 2 * self.hashed_states() * BYTES_PER_STATE;
        self.is_flat() || self.bounds.count().is_some_and(|count| count <= justified)
    }

    fn hashed_states(&self) -> u64 {
        (self.reached.entries.len() + self.invalid.entries.len()) as u64
    }

    /// The bytes of a flat table and the width of its cells, or a width of 0.
    pub fn cells(&mut self) -> (&mut [u8], usize) {
        self.flat.cells()
    }

    /// The greatest value that the cells hold as they are.
    pub fn most(&self) -> u64 {
        if K::VALUES && self.is_flat() { self.flat.most } else { u64::MAX }
    }

    /// The size of a flat table whose cells hold `value`, if there can be one.
    fn flat_bytes(&self, value: u64) -> Option<u64> {
        let bytes = self.bounds.count()?.checked_mul(width_for(value) as u64)?;
        isize::try_from(bytes).is_ok().then_some(bytes)
    }

    /// Turns flat if the states justify it, or if that takes less than hashing's next growth.
    #[cold]
    fn flatten_if_due(&mut self, budget: &mut Budget<'_>) {
        // Powers of two are among the reviews, and that is where the hashed parts grow.
        self.next_review = (self.hashed_states() + 1).next_multiple_of(32);
        let Some(bytes) = self.flat_bytes(self.greatest) else { return };
        let justified = TINY.max(self.hashed_states() * BYTES_PER_STATE);
        // A table that is only faster leaves half of the room to the queue.
        let faster = bytes <= justified && bytes <= budget.room() / 2;
        if faster || bytes <= self.reached.bytes() + self.invalid.bytes() {
            self.flatten_leaving(0, budget);
        }
    }

    /// Turns flat if that leaves `spare` bytes of room, and says whether the table is flat.
    pub fn flatten_leaving(&mut self, spare: u64, budget: &mut Budget<'_>) -> bool {
        if self.is_flat() {
            return true;
        }
        let Some(bytes) = self.flat_bytes(self.greatest) else { return false };
        if bytes + spare > budget.room() || budget.claim(bytes).is_err() {
            return false;
        }
        budget.report(|report| report.table = "flat");
        let width = width_for(self.greatest);
        self.flat = Flat::new(bytes as usize / width, width);
        for (state, value) in self.reached.take(budget) {
            self.flat.set(self.bounds.number(&state), value.unpack());
        }
        for number in self.invalid.take(budget).iter().filter_map(|it| self.bounds.number(&it.0)) {
            self.flat.reject(number);
        }
        true
    }

    /// Makes the cells hold `value`, or goes back to hashing where they would take too much.
    fn make_room_for(&mut self, value: u64, budget: &mut Budget<'_>) -> Outcome {
        if value <= self.most() {
            return Ok(());
        }
        let more = self.flat_bytes(value).map_or(u64::MAX, |bytes| bytes - self.flat.bytes());
        if budget.claim(more).is_ok() {
            self.flat.widen(width_for(value));
            return Ok(());
        }
        budget.report(|report| report.table = "hashed");
        let flat = std::mem::replace(&mut self.flat, Flat::new(0, 1));
        flat.reached().try_for_each(|(number, value)| self.set_hashed(number, value, budget))?;
        budget.release(flat.bytes());
        Ok(())
    }

    /// Forgets every state and gives the memory back.
    pub fn clear(&mut self, budget: &mut Budget<'_>) {
        budget.release(std::mem::replace(&mut self.flat, Flat::new(0, 1)).bytes());
        self.reached.take(budget);
        self.invalid.take(budget);
    }
}
