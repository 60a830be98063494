//! Many stacks in one vector.
//!
//! A stack is a linked list of short blocks. So no stack allocates, which small searches need, and
//! reading one misses the cache once a block and not once an item, which large searches need.

use crate::budget::{Budget, too_many_states};
use crate::error::Outcome;

/// The slot of a stack's newest item.
pub(super) type Top = u32;
pub(super) const EMPTY: Top = Top::MAX;

pub(super) struct Stacks<T> {
    slots: Vec<Option<T>>,
    /// For each block, the top of the stack below it, or the next free block.
    below: Vec<u32>,
    /// The first block that no stack uses.
    free: u32,
    /// A block has 2 to the power of this many slots.
    bits: u32,
}

impl<T> Stacks<T> {
    /// `block` is a power of two. Large items would waste too much in it, and get one slot each.
    #[inline]
    pub fn new(block: u32) -> Self {
        let bits = if size_of::<T>() <= 64 { block.ilog2() } else { 0 };
        Self { slots: Vec::new(), below: Vec::new(), free: EMPTY, bits }
    }

    /// The first slot of the block that has this one.
    #[inline(always)]
    fn bottom(&self, slot: u32) -> u32 {
        slot >> self.bits << self.bits
    }

    #[inline(always)]
    pub fn push(&mut self, top: &mut Top, item: T, budget: &mut Budget<'_>) -> Outcome {
        let mut slot = top.wrapping_add(1);
        if slot == self.bottom(slot) {
            if self.free == EMPTY {
                return self.push_block(top, item, budget);
            }
            slot = self.free << self.bits;
            let below = &mut self.below[self.free as usize];
            self.free = std::mem::replace(below, *top);
        }
        debug_assert!(self.slots[slot as usize].is_none());
        (self.slots[slot as usize], *top) = (Some(item), slot);
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self, top: &mut Top) -> Option<T> {
        let item = self.slots.get_mut(*top as usize)?.take();
        if *top == self.bottom(*top) {
            let block = *top >> self.bits;
            *top = std::mem::replace(&mut self.below[block as usize], self.free);
            self.free = block;
        } else {
            *top -= 1;
        }
        item
    }

    /// Folds the items of one stack, in no order.
    #[inline]
    pub fn fold<A>(&self, mut top: Top, mut value: A, f: impl Fn(A, &T) -> A) -> A {
        while let Some(&below) = self.below.get((top >> self.bits) as usize) {
            let block = &self.slots[self.bottom(top) as usize..=top as usize];
            (value, top) = (block.iter().flatten().fold(value, &f), below);
        }
        value
    }

    /// Empties every stack. Their tops mean nothing afterward.
    pub fn clear(&mut self) {
        self.slots.clear();
        self.below.clear();
        self.free = EMPTY;
    }

    /// The items of all stacks, in no order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().flatten()
    }

    /// Pushes an item into a block that is new.
    #[inline(always)]
    fn push_block(&mut self, top: &mut Top, item: T, budget: &mut Budget<'_>) -> Outcome {
        let slot = self.slots.len();
        if slot + (1 << self.bits) > self.slots.capacity() {
            self.grow(budget)?;
        }
        self.slots.push(Some(item));
        self.slots.resize_with(slot + (1 << self.bits), || None);
        self.below.push(std::mem::replace(top, slot as Top));
        Ok(())
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget<'_>) -> Outcome {
        let first = budget.first_capacity::<Option<T>>(8 << 10) >> self.bits;
        let blocks = (2 * self.below.len()).max(first).max(1);
        if blocks << self.bits >= EMPTY as usize {
            return Err(too_many_states(self.slots.len() as u64));
        }
        budget.reserve(&mut self.below, blocks)?;
        budget.reserve(&mut self.slots, blocks << self.bits)
    }
}
