//! Dijkstra's algorithm: always settle the cheapest queued state.
//!
//! A state whose label falls is queued again, and its older entry is skipped when it comes up.

use super::labels::Labels;
use super::queue::Queue;
use super::{Context, Hit, Link, Trail};
use crate::error::Outcome;
use crate::moves::Moves;

pub(crate) struct Dijkstra<S: Moves> {
    pub labels: Labels<S>,
    queue: Queue<S, (S, Link)>,
    /// Settled states of equal cost that are yet to be expanded. Together their cache misses overlap.
    batch: Vec<Hit<S>>,
}

const BATCH: usize = 16;

impl<S: Moves> Dijkstra<S> {
    pub fn new(cx: &mut Context<'_, '_, S>, starts: Vec<S>, trail: Trail<S>) -> Outcome<Self> {
        cx.budget.report(|report| report.queue = Queue::<S, ()>::NAME);
        let mut queue = Queue::new();
        let labels = Labels::new(cx, starts, trail, |start, link| {
            queue.push(0, (start, link));
            Ok(())
        })?;
        Ok(Self { labels, queue, batch: Vec::new() })
    }

    pub fn run(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        goal: &mut impl FnMut(&S) -> bool,
    ) -> Outcome<Option<Hit<S>>> {
        let mut batch = std::mem::take(&mut self.batch);
        loop {
            let full =
                batch.len() >= if Labels::<S>::SIEVED { BATCH.min(cx.budget.fuel()) } else { 1 };
            if let Some(last) = batch.last().filter(|_| full || !self.queue.has_tie()) {
                let mut work = batch.len();
                self.relax(cx, &batch, |_| work += 1)?;
                cx.budget.spend::<S::Cost>(work, last.cost, || self.bytes())?;
                batch.clear();
            }
            let Some(hit) = self.pop() else {
                return self.labels.check_overflows(cx).map(|()| None);
            };
            if self.labels.is_current(&hit) {
                let found = goal(&hit.state).then(|| hit.clone());
                batch.push(hit);
                if found.is_some() {
                    self.batch = batch;
                    return Ok(found);
                }
            }
        }
    }

    /// Takes the cheapest state that is not settled yet.
    #[inline(always)]
    pub(super) fn settle(&mut self) -> Option<Hit<S>> {
        loop {
            if let Some(hit) = Some(self.pop()?).filter(|hit| self.labels.is_current(hit)) {
                return Some(hit);
            }
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Hit<S>> {
        self.queue.pop().map(|(cost, (state, link))| Hit { state, cost, link })
    }

    /// Queues the states that `batch` is a cheaper way to, and shows each to `watch`.
    #[inline(always)]
    pub(super) fn relax(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        batch: &[Hit<S>],
        mut watch: impl FnMut(&Hit<S>),
    ) -> Outcome {
        self.labels.relax(
            cx,
            batch,
            0,
            #[inline(always)]
            |next| {
                watch(&next);
                self.queue.push(next.cost, (next.state, next.link));
                Ok(())
            },
        )
    }

    pub(super) fn bytes(&self) -> usize {
        self.queue.bytes() + self.labels.bytes()
    }
}
