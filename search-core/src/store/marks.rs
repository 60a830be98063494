//! A mark for each numbered state, for the engines whose first visit to a state is the cheapest.
//!
//! A byte a state takes the fewest instructions, and a bit a state an eighth of the cache.

use super::cells::BLOCK;
use super::{Relaxed, Store};
use crate::cost::Keyed;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Problem;

#[derive(Default)]
pub(crate) struct Visited {
    pub bytes: Vec<u8>,
    /// Whether eight states share a byte.
    pub is_packed: bool,
}

/// The byte that has a state's mark, and the place of its bit there.
#[inline(always)]
fn locate(number: u64, is_packed: bool) -> (usize, u64) {
    if is_packed { ((number / 8) as usize, number % 8) } else { (number as usize, 0) }
}

impl Visited {
    #[inline]
    pub fn new(count: u64, is_packed: bool, budget: &mut Budget<'_>) -> Outcome<Self> {
        let bytes = (locate(count, is_packed).0 + 1).next_multiple_of(BLOCK);
        Ok(Self { bytes: budget.zeroed(0, bytes)?, is_packed })
    }

    #[inline(always)]
    pub fn has(&self, number: u64) -> bool {
        let (byte, bit) = locate(number, self.is_packed);
        self.bytes[byte] >> bit & 1 == 1
    }

    /// Marks a state, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, number: u64) -> bool {
        let ((byte, bit), is_new) = (locate(number, self.is_packed), !self.has(number));
        self.bytes[byte] |= 1 << bit;
        is_new
    }

    /// Takes the mark of a state, and of those that share its byte.
    pub fn clear_near(&mut self, number: u64) {
        self.bytes[locate(number, self.is_packed).0] = 0;
    }

    /// How many states it has room for.
    pub fn count(&self) -> u64 {
        self.bytes.len() as u64 * if self.is_packed { 8 } else { 1 }
    }
}

/// The marks, where their form is known at compile time.
pub(crate) struct Marks<'a, const PACKED: bool>(pub &'a mut [u8]);

impl<const PACKED: bool> Marks<'_, PACKED> {
    #[inline(always)]
    pub fn has(&self, number: u64) -> bool {
        if PACKED {
            u64::from_le_bytes(self.0.as_chunks().0[(number / 64) as usize]) >> (number % 64) & 1
                == 1
        } else {
            self.0[number as usize] & 1 == 1
        }
    }

    /// Marks a state that has no mark, or else does nothing. It takes no branch.
    #[inline(always)]
    pub fn mark_if(&mut self, marks: bool, number: u64) {
        if PACKED {
            let word = &mut self.0.as_chunks_mut().0[(number / 64) as usize];
            *word = (u64::from_le_bytes(*word) | u64::from(marks) << (number % 64)).to_le_bytes();
        } else {
            self.0[number as usize] = marks.into();
        }
    }
}

/// It keeps no costs, so every label reads as zero.
impl<S, L: Keyed, const PACKED: bool> Store<S, L> for Marks<'_, PACKED> {
    #[inline(always)]
    fn place(&self, problem: &impl Problem<State = S>, state: &S) -> Option<u64> {
        problem.number(state)
    }

    #[inline(always)]
    fn get(&self, problem: &impl Problem<State = S>, state: &S) -> Option<L> {
        self.has(problem.number(state)?).then(|| L::from_key(L::ZERO_KEY))
    }

    #[inline(always)]
    fn relax(
        &mut self,
        problem: &impl Problem<State = S>,
        (state, number): (&S, u64),
        _: L,
        _: &mut Budget<'_>,
    ) -> Outcome<Relaxed> {
        if self.has(number) || !problem.is_valid(state) {
            return Ok(Relaxed::Refused);
        }
        self.mark_if(true, number);
        Ok(Relaxed::New)
    }
}
