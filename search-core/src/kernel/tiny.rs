//! Searches at most 64 states with no queue and no table: the waiting states are the bits of a word.
//!
//! Such a search is over before an engine has set itself up, and it guesses most branches wrong. So
//! this one allocates nothing, and takes no branch on whether a result is cheaper.

use std::hint::select_unpredictable;

use crate::cost::{Algorithm, Cost, Key, overflow};
use crate::error::{Outcome, rare};
use crate::limits::Budget;
use crate::problem::Problem;
use crate::store::ones;

/// The most states.
pub(crate) const TINY: usize = u64::BITS as usize;

pub(crate) struct Tiny {
    /// A bit for each number that has been reached, and the key of its least cost.
    pub reached: u64,
    pub keys: [Key; TINY],
    /// The key of the state that was settled last.
    pub dearest: Key,
}

impl Tiny {
    pub const NEW: Self = Self { reached: 0, keys: [Key::MAX; TINY], dearest: 0 };

    /// The cost of the nearest goal, from some starts that cost nothing. Costs must have keys.
    #[inline(never)]
    pub fn search<C: Cost, Q: Problem<Cost = C>>(
        &mut self,
        problem: Q,
        (starts, max_cost): (&[Q::State], Option<C>),
        mut is_goal: impl FnMut(&Q::State) -> bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<C>> {
        #[cfg(feature = "__trace")]
        super::trace("tiny");
        let (keys, ceiling) = (&mut self.keys, max_cost.map_or(C::MAX_KEY, C::to_key));
        let mut states: [Q::State; TINY] = std::array::from_fn(|_| starts[0].clone());
        let (mut reached, mut settled, mut layer) = (0_u64, 0, 0_u64);
        for start in starts {
            let at = problem.number(start).unwrap_or_default() as usize % TINY;
            (states[at], keys[at], reached) = (start.clone(), C::ZERO_KEY, reached | 1 << at);
        }
        let mut overflows = Vec::new();
        while reached != settled {
            let at = if const { matches!(Q::COSTS.algorithm, Algorithm::Bfs) } {
                layer = select_unpredictable(layer & !settled == 0, reached, layer);
                (layer & !settled).trailing_zeros() as usize
            } else {
                let lesser = |least: (Key, usize), at| {
                    select_unpredictable(keys[at % TINY] <= least.0, (keys[at % TINY], at), least)
                };
                ones(reached & !settled).fold((Key::MAX, 0), lesser).1
            } % TINY;
            let (from, now) = (states[at].clone(), C::from_key(keys[at]));
            if is_goal(&from) {
                return Ok(Some(now));
            }
            (settled, self.dearest) = (settled | 1 << at, keys[at]);
            problem.successors(
                &from,
                now,
                None,
                &mut (),
                #[cfg_attr(not(debug_assertions), inline(always))]
                |next, step, ()| {
                    let Some(at) = problem.number(&next) else { return Ok(()) };
                    let (at, is_valid) = (at as usize % TINY, problem.is_valid(&next));
                    let Some(cost) = now.add_up_to(step, ceiling) else {
                        rare();
                        let matters = is_valid && max_cost.is_none();
                        return if matters {
                            budget.push(&mut overflows, (at, now, step))
                        } else {
                            Ok(())
                        };
                    };
                    keys[at] =
                        keys[at].min(select_unpredictable(is_valid, cost.to_key(), Key::MAX));
                    (states[at], reached) = (next, reached | u64::from(is_valid) << at);
                    Ok(())
                },
            )?;
        }
        self.reached = reached;
        // An overflow matters only if nothing else reached its state.
        let lost = overflows.iter().find(|(at, ..)| reached >> at & 1 == 0);
        lost.map_or(Ok(None), |&(_, now, step)| Err(overflow(now, step)))
    }
}
