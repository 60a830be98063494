//! Dijkstra's algorithm: always settle the cheapest queued state.
//!
//! A state whose label falls is queued again, and its older entry is skipped when it comes up.

use super::labels::Labels;
use super::queue::Queue;
use super::{Context, Hit, Link, Trail};
use crate::error::Outcome;
use crate::moves::{Moves, costs};

pub(crate) struct Dijkstra<S: Moves> {
    pub labels: Labels<S>,
    queue: Queue<S, (S, Link)>,
    /// The state that the last `run` stopped at, which is yet to be expanded.
    paused: Option<Hit<S>>,
}

impl<S: Moves> Dijkstra<S> {
    pub fn new(cx: &mut Context<'_, '_, S>, starts: Vec<S>, trail: Trail<S>) -> Outcome<Self> {
        cx.budget.report(|report| report.queue = Queue::<S, ()>::NAME);
        let mut queue = Queue::new();
        let labels = Labels::new(cx, starts, trail, |start, link| {
            queue.push(0, (start, link));
            Ok(())
        })?;
        Ok(Self { labels, queue, paused: None })
    }

    pub fn run(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        goal: &mut impl FnMut(&S) -> bool,
    ) -> Outcome<Option<Hit<S>>> {
        let mut settled = self.paused.take();
        loop {
            if let Some(from) = &settled {
                self.relax(cx, from, |_| ())?;
                cx.budget.spend::<S::Cost>(1, from.cost, || self.bytes())?;
            }
            settled = self.settle();
            match &settled {
                Some(hit) if goal(&hit.state) => {
                    self.paused.clone_from(&settled);
                    return Ok(settled);
                }
                Some(_) => {}
                None => return self.labels.check_overflows(cx).map(|()| None),
            }
        }
    }

    /// Takes the cheapest state that is not settled yet.
    #[inline(always)]
    pub(super) fn settle(&mut self) -> Option<Hit<S>> {
        loop {
            let (cost, (state, link)) = self.queue.pop()?;
            let hit = Hit { state, cost, link };
            // With one cost for all moves, the first way to a state is the cheapest.
            if const { costs::<S>().least == costs::<S>().most } || self.labels.is_current(&hit) {
                return Some(hit);
            }
        }
    }

    /// Queues the states that `from` is a cheaper way to, and shows each to `watch`.
    #[inline(always)]
    pub(super) fn relax(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        from: &Hit<S>,
        mut watch: impl FnMut(&Hit<S>),
    ) -> Outcome {
        self.labels.relax(
            cx,
            from,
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
