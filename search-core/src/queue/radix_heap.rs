//! A radix heap behind a short sorted run.
//!
//! The run has the least items, and is the whole queue of a small search. A key in the heap is read
//! as digits of six bits. Its item waits in the bucket of the highest digit in which it differs
//! from the floor. When that bucket comes up it becomes the run if it is small, and is otherwise
//! spread over lower digits.

use crate::cost::Key;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;

const DIGIT_BITS: u32 = 6;
const BASE: usize = 1 << DIGIT_BITS;
const DIGITS: usize = Key::BITS.div_ceil(DIGIT_BITS) as usize;
/// The most items of different keys that are sorted into a run.
const RUN: usize = 32;

pub(super) struct RadixHeap<T> {
    /// Every item whose key is at most `bound`, the greatest key first and the newest last.
    pub run: Vec<(Key, T)>,
    bound: Key,
    /// How many items at the front of the run have not been previewed.
    pub unseen: usize,
    /// The least key that it takes.
    floor: Key,
    /// By the digit's place and then its value.
    buckets: Vec<Vec<(Key, T)>>,
    /// For each place, a bit for each bucket that holds an item.
    filled: [u64; DIGITS],
}

impl<T: Clone> RadixHeap<T> {
    #[inline]
    pub fn new() -> Self {
        let (run, buckets) = (Vec::new(), Vec::new());
        Self { run, bound: Key::MAX, unseen: 0, floor: 0, buckets, filled: [0; DIGITS] }
    }

    #[inline(always)]
    pub fn takes(&self, key: Key) -> bool {
        key >= self.floor
    }

    #[inline(always)]
    pub fn push(&mut self, key: Key, item: T, budget: &mut Budget<'_>) -> Outcome {
        if key > self.bound {
            return self.push_to_bucket(key, item, budget);
        }
        budget.push(&mut self.run, (key, item))?;
        if sink_last(&mut self.run, |other| other < key) > RUN {
            self.spill(budget)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn push_to_bucket(&mut self, key: Key, item: T, budget: &mut Budget<'_>) -> Outcome {
        let place = (((key ^ self.floor) | 1).ilog2() / DIGIT_BITS) as usize;
        let digit = (key >> (place as u32 * DIGIT_BITS)) as usize % BASE;
        while self.buckets.len() <= BASE * place + digit {
            budget.push(&mut self.buckets, Vec::new())?;
        }
        budget.push(&mut self.buckets[BASE * place + digit], (key, item))?;
        self.filled[place] |= 1 << digit;
        Ok(())
    }

    /// Empties a run that has grown too long to keep sorted.
    #[cold]
    fn spill(&mut self, budget: &mut Budget<'_>) -> Outcome {
        let mut run = std::mem::take(&mut self.run);
        self.spread(&mut run, budget)?;
        (self.run, self.bound) = (run, 0);
        Ok(())
    }

    fn spread(&mut self, items: &mut Vec<(Key, T)>, budget: &mut Budget<'_>) -> Outcome {
        budget
            .for_each(items.drain(..), |(key, item), budget| self.push_to_bucket(key, item, budget))
    }

    /// Gives the run an item, unless there is none.
    #[inline(always)]
    pub fn refill(&mut self, budget: &mut Budget<'_>) -> Outcome {
        // Under the greatest bound, no bucket holds anything.
        if self.run.is_empty() && self.bound < Key::MAX {
            self.take_buckets(budget)
        } else {
            Ok(())
        }
    }

    fn take_buckets(&mut self, budget: &mut Budget<'_>) -> Outcome {
        self.bound = Key::MAX;
        while let Some(place) = self.filled.iter().position(|&word| word != 0) {
            let at = BASE * place + self.filled[place].trailing_zeros() as usize;
            let fits = self.run.len() + self.buckets[at].len() <= RUN;
            if !self.run.is_empty() && (!fits || place == 0) {
                self.bound = self.run[self.run.len() - 1].0;
                break;
            }
            self.filled[place] &= self.filled[place] - 1;
            let mut bucket = std::mem::take(&mut self.buckets[at]);
            if self.run.is_empty() {
                self.floor = bucket.iter().fold(Key::MAX, |least, item| least.min(item.0));
            }
            if place == 0 {
                // All its keys are equal.
                self.buckets[at] = std::mem::replace(&mut self.run, bucket);
                (self.bound, self.unseen) = (self.floor, self.run.len());
                return Ok(());
            } else if fits {
                for (key, item) in bucket.drain(..) {
                    budget.push(&mut self.run, (key, item))?;
                    sink_last(&mut self.run, |other| other >= key);
                }
            } else {
                self.spread(&mut bucket, budget)?;
            }
            // A high bucket is long in coming up again, and others need its memory meanwhile.
            if bucket.capacity() > 64 * RUN {
                budget.free(bucket);
            } else {
                self.buckets[at] = bucket;
            }
        }
        self.run.reverse();
        self.unseen = self.run.len();
        Ok(())
    }

    pub fn clear(&mut self) {
        self.run.clear();
        if self.filled != [0; DIGITS] {
            self.buckets.iter_mut().for_each(Vec::clear);
        }
        (self.bound, self.unseen, self.floor, self.filled) = (Key::MAX, 0, 0, [0; DIGITS]);
    }

    /// The items in no order.
    pub fn unordered(&self) -> impl Iterator<Item = &T> {
        self.buckets.iter().flatten().chain(&self.run).map(|(_, item)| item)
    }
}

/// Moves the last item before the items whose keys it `passes`, and gives how many those are.
#[inline(always)]
fn sink_last<T: Clone>(run: &mut [(Key, T)], passes: impl Fn(Key) -> bool) -> usize {
    let mut at = run.len() - 1;
    // Copying is quicker than swapping, unless an item owns memory.
    let last = (!std::mem::needs_drop::<T>()).then(|| run[at].clone());
    while at > 0 && passes(run[at - 1].0) {
        if last.is_some() {
            run[at] = run[at - 1].clone();
        } else {
            run.swap(at - 1, at);
        }
        at -= 1;
    }
    if let Some(last) = last {
        run[at] = last;
    }
    run.len() - 1 - at
}
