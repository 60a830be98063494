//! Feeds starts that have costs to BFS and 0-1 BFS, which must list states in order of cost.
//!
//! The engine is held to one layer at a time. The layers that it has filled wait here, and the next
//! to be filled is whichever arrives first: some starts, or the results of the oldest layer.

use std::ops::Range;

use super::Cursor;
use crate::cost::Cost;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;

pub(crate) struct Staggered<C> {
    /// The places of the starts, cheapest first, and how many of them the engine has had.
    order: Vec<u32>,
    seeded: usize,
    /// The filled layers with their costs, and how many of them the engine has had.
    layers: Vec<(Range<usize>, C)>,
    opened: usize,
    /// What the cursor had before it was held back.
    max_cost: Option<C>,
    complete_below: usize,
}

/// The type of [`next_starts`]. Only a search that has start costs names that function.
pub(crate) type NextStarts<C> = for<'a> fn(
    &'a mut Option<Box<Staggered<C>>>,
    &[C],
    (&mut Cursor<C>, usize, C),
    &mut Budget<'_>,
) -> Outcome<Option<&'a [u32]>>;

/// Lets an exhausted engine go on, and gives the places of the starts that it must get first. Its
/// list ends at `end`, and its paid moves cost `step`. `None` says that nothing is left.
pub(crate) fn next_starts<'a, C: Cost>(
    kept: &'a mut Option<Box<Staggered<C>>>,
    costs: &[C],
    (cursor, end, step): (&mut Cursor<C>, usize, C),
    budget: &mut Budget<'_>,
) -> Outcome<Option<&'a [u32]>> {
    let Staggered { order, seeded, layers, opened, max_cost, complete_below } = &mut **match kept {
        Some(kept) => kept,
        None => kept.insert(Box::new(Staggered {
            order: cheapest_first(costs, budget)?,
            seeded: 0,
            layers: Vec::new(),
            opened: 0,
            max_cost: cursor.max_cost,
            complete_below: std::mem::replace(&mut cursor.complete_below, usize::MAX),
        })),
    };
    if 2 * *opened >= layers.len() {
        layers.drain(..std::mem::take(opened));
    }
    let (filled, cost) = (std::mem::replace(&mut cursor.filling, end)..end, cursor.arrival());
    match layers[*opened..].last_mut() {
        Some(last) if last.1 == cost => last.0.end = end,
        _ if filled.is_empty() => {}
        _ => budget.push(layers, (filled, cost))?,
    }

    let (due, oldest) = (&order[*seeded..], layers.get(*opened).cloned());
    let next = oldest.as_ref().and_then(|(_, now)| now.add_cost(step));
    let start = due.first().map(|&place| costs[place as usize]);
    if let Some(start) = start.filter(|&start| next.is_none_or(|next| start <= next)) {
        let due = &due[..due.partition_point(|&place| costs[place as usize] <= start)];
        (cursor.next, cursor.max_cost, *seeded) = (Some(start), Some(start), *seeded + due.len());
        return Ok(Some(due));
    }
    let is_allowed = max_cost.is_none_or(|max| next.is_some_and(|next| next <= max));
    let Some((layer, now)) = oldest.filter(|_| is_allowed) else { return Ok(None) };
    (cursor.layer, cursor.now, cursor.next, cursor.max_cost) = (layer, now, next, next);
    *opened += 1;
    if due.is_empty() && *opened == layers.len() {
        (cursor.max_cost, cursor.complete_below) = (*max_cost, *complete_below);
    }
    Ok(Some(&[]))
}

impl<C> Staggered<C> {
    pub fn free(self, budget: &mut Budget<'_>) {
        budget.free(self.order);
        budget.free(self.layers);
    }
}

/// The places of the costs, cheapest first. A radix sort, which a timeout can interrupt.
pub(crate) fn cheapest_first<C: Cost>(costs: &[C], budget: &mut Budget<'_>) -> Outcome<Vec<u32>> {
    let (mut order, mut spare) = (budget.zeroed(0, costs.len())?, budget.zeroed(0, costs.len())?);
    (0..).zip(&mut order).for_each(|(place, item)| *item = place);
    let differing = costs.iter().fold(0, |any, it| any | (it.to_key() ^ costs[0].to_key()));
    for shift in (0..u64::BITS).step_by(8).filter(|shift| differing >> shift & 0xFF != 0) {
        let digit = |cost: &C| usize::from((cost.to_key() >> shift) as u8);
        let mut next = [0; 256];
        for cost in costs {
            next[digit(cost)] += 1;
        }
        next.iter_mut().fold(0, |first, count| first + std::mem::replace(count, first));
        budget.for_each(&order, |&place, _| {
            let slot = &mut next[digit(&costs[place as usize])];
            (spare[*slot], *slot) = (place, *slot + 1);
            Ok(())
        })?;
        std::mem::swap(&mut order, &mut spare);
    }
    budget.free(spare);
    Ok(order)
}
