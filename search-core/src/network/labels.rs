//! The tables of Dijkstra's algorithm, for many short searches on one list of arcs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use super::{Length, NONE};
use crate::error::Outcome;
use crate::limits::Budget;

/// A length and a parent for each vertex, and a queue. Clearing takes as long as the last search.
#[derive(Clone)]
pub(super) struct Labels {
    lengths: Vec<Length>,
    parents: Vec<u32>,
    labelled: Vec<u32>,
    /// The bits of a priority above those of its vertex, which compare without a branch.
    queue: BinaryHeap<Reverse<u128>>,
}

impl Labels {
    pub fn new(vertices: usize) -> Self {
        let (lengths, parents) = (vec![Length::INFINITY; vertices], vec![0; vertices]);
        Self { lengths, parents, labelled: Vec::new(), queue: BinaryHeap::new() }
    }

    /// The same under a limit, with room for a search that queues every vertex once.
    pub fn claimed(vertices: usize, budget: &mut Budget<'_>) -> Outcome<Self> {
        let (mut labelled, mut queue) = (Vec::new(), Vec::new());
        budget.reserve(&mut labelled, vertices)?;
        budget.reserve(&mut queue, vertices)?;
        let (lengths, parents) =
            (budget.zeroed(Length::INFINITY, vertices)?, budget.zeroed(0, vertices)?);
        Ok(Self { lengths, parents, labelled, queue: queue.into() })
    }

    /// Makes room for one more entry in the queue.
    #[inline]
    pub fn make_room(&mut self, budget: &mut Budget<'_>) -> Outcome {
        if self.queue.len() == self.queue.capacity() {
            let (len, mut entries) = (self.queue.len(), std::mem::take(&mut self.queue).into_vec());
            budget.reserve(&mut entries, 2 * len + 1)?;
            self.queue = entries.into();
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        for vertex in self.labelled.drain(..) {
            self.lengths[vertex as usize] = Length::INFINITY;
        }
        self.queue.clear();
    }

    /// Infinite for a vertex without a label.
    #[inline(always)]
    pub fn length(&self, vertex: u32) -> Length {
        self.lengths[vertex as usize]
    }

    /// The vertices that have a label.
    pub fn labelled(&self) -> &[u32] {
        &self.labelled
    }

    /// A labelled vertex and its ancestors.
    pub fn lineage(&self, vertex: u32) -> impl Iterator<Item = u32> + '_ {
        let parent = |&child: &u32| Some(self.parents[child as usize]).filter(|&it| it != NONE);
        std::iter::successors(Some(vertex), parent)
    }

    /// Labels a vertex if that lowers its length, and says whether it did.
    #[inline(always)]
    pub fn lower(&mut self, vertex: u32, length: Length, parent: u32) -> bool {
        let known = self.length(vertex);
        if length < known {
            if known == Length::INFINITY {
                self.labelled.push(vertex);
            }
            (self.lengths[vertex as usize], self.parents[vertex as usize]) = (length, parent);
        }
        length < known
    }

    /// The same without a branch that is hard to predict. Says whether the vertex had no label.
    #[inline(always)]
    pub fn offer(&mut self, vertex: u32, length: Length, parent: u32) -> bool {
        let (known, before) = (self.length(vertex).to_bits(), &mut self.parents[vertex as usize]);
        *before = select_unpredictable(length.to_bits() < known, parent, *before);
        self.lengths[vertex as usize] = Length::from_bits(known.min(length.to_bits()));
        let is_new = known == Length::INFINITY.to_bits();
        if is_new {
            self.labelled.push(vertex);
        }
        is_new
    }

    #[inline(always)]
    pub fn push(&mut self, priority: Length, vertex: u32) {
        debug_assert!(priority.is_sign_positive());
        self.queue.push(Reverse(u128::from(priority.to_bits()) << 64 | u128::from(vertex)));
    }

    /// The least priority, which is infinite if the queue is empty.
    #[inline(always)]
    fn least(&self) -> Length {
        self.queue.peek().map_or(Length::INFINITY, |it| Length::from_bits((it.0 >> 64) as u64))
    }

    /// Takes the vertex of least priority, unless that is above `limit`.
    #[inline(always)]
    pub fn pop(&mut self, limit: Length) -> Option<(Length, u32)> {
        let least = Some(self.least()).filter(|&least| least <= limit)?;
        Some((least, self.queue.pop()?.0 as u32))
    }
}
