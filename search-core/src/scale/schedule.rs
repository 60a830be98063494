//! The order in which layers are expanded, where every move has a constant cost.
//!
//! Each cost goes through the layers at its own pace, and the one that arrives earliest has the
//! next turn. Arrivals then never fall, so the first visit to a state is its cheapest, and the
//! states of one turn can be expanded in any order or all at once.

use std::collections::VecDeque;
use std::ops::Range;

use crate::cost::{Cost, Declared, Key, overflow};
use crate::drive::Starts;
use crate::engine::cheapest_first;
use crate::error::Outcome;
use crate::limits::Budget;

pub(crate) struct Schedule<'a, S, C> {
    starts: &'a Starts<S, C>,
    /// The places of the starts that are yet to have their turn, dearest first.
    due: Vec<u32>,
    /// Each cost of a move, and the first layer that its moves have not been applied to.
    steps: Vec<(C, usize)>,
    /// The cost of each layer that is still needed, and its places in the order of discovery.
    layers: VecDeque<(C, Range<u64>)>,
}

/// One piece of work, which discovers one layer: some starts, or else some moves.
pub(crate) struct Turn<'a, S, C> {
    pub starts: Vec<&'a S>,
    /// The places of the states to expand, which cost `now`, by the moves that cost `step`.
    #[cfg_attr(not(feature = "rayon"), allow(dead_code))]
    pub states: Range<u64>,
    pub now: C,
    pub step: C,
}

impl<S, C: Cost> Turn<'_, S, C> {
    /// The cost of the new layer. An overflow matters only if that has a state.
    pub fn cost(&self) -> Outcome<C> {
        self.now.add_cost(self.step).ok_or_else(|| overflow(self.now, self.step))
    }

    /// That cost for progress reports.
    pub fn progress(&self) -> f64 {
        self.now.cost_to_f64() + self.step.cost_to_f64()
    }
}

impl<'a, S: crate::SearchSpace, C: Cost> Schedule<'a, S, C> {
    pub fn new(
        starts: &'a Starts<S, C>,
        moves: &[Declared],
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let mut keys: Vec<_> = moves.iter().map(|declared| declared.least).collect();
        keys.sort_unstable();
        keys.dedup();
        let mut due = if starts.costs.is_empty() {
            budget.collected(0..starts.states.len() as u32)?
        } else {
            cheapest_first(&starts.costs, budget)?
        };
        due.reverse();
        let steps = keys.into_iter().map(|key| (C::from_key(key), 0)).collect();
        Ok(Self { starts, due, steps, layers: VecDeque::new() })
    }

    pub fn next_turn(&mut self) -> Option<Turn<'a, S, C>> {
        let done = self.steps.iter().map(|step| step.1).min().unwrap_or(self.layers.len());
        self.layers.drain(..done);
        self.steps.iter_mut().for_each(|step| step.1 -= done);

        // An overflow arrives after every cost.
        let rank = |cost: Option<C>| cost.map_or((true, Key::MAX), |cost| (false, cost.to_key()));
        let arrivals = self
            .steps
            .iter_mut()
            .filter_map(|step| Some((rank(self.layers.get(step.1)?.0.add_cost(step.0)), step)));
        let is_allowed =
            |arrival| self.starts.max_cost.is_none_or(|max| arrival <= rank(Some(max)));
        let earliest = arrivals.filter(|it| is_allowed(it.0)).min_by_key(|it| it.0);
        let cost = |place: u32| self.starts.cost(place as usize);
        let start = self.due.last().map(|&place| cost(place));
        if let Some(now) = start.filter(|_| earliest.as_ref().is_none_or(|it| rank(start) <= it.0))
        {
            let due = std::iter::from_fn(|| self.due.pop_if(|place| cost(*place) == now));
            let starts = due.map(|place| &self.starts.states[place as usize]);
            return Some(Turn { starts: starts.collect(), states: 0..0, now, step: C::ZERO_COST });
        }

        let (_, (step, next)) = earliest?;
        let (now, mut states) = self.layers[*next].clone();
        while let Some((_, further)) = self.layers.get(*next).filter(|layer| layer.0 == now) {
            (states.end, *next) = (further.end, *next + 1);
        }
        Some(Turn { starts: Vec::new(), states, now, step: *step })
    }

    /// Adds the layer that a turn has discovered.
    pub fn add(&mut self, cost: C, states: Range<u64>) {
        self.layers.push_back((cost, states));
    }

    /// The place of the first state that a later turn will expand, if any of those so far.
    #[cfg(feature = "rayon")]
    pub fn first_needed(&self) -> Option<u64> {
        let first = self.steps.iter().map(|step| step.1).min()?;
        Some(self.layers.get(first)?.1.start)
    }
}
