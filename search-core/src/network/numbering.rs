//! Numbers the vertices so that every arc of the hierarchy leads to a higher number, and so that
//! those of one neighbourhood lie together. A trip spends most of its time on cache misses.

use super::remaining::Remaining;
use super::{BACKWARD, FORWARD, NONE};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;

/// One in so many of the contracted vertices is met by so many trips that it stays at the top.
const BUSY: usize = 64;

/// All vertices by their new numbers. The core, which was not `contracted`, comes last.
pub(super) fn renumber(
    graph: &Remaining,
    contracted: &[u32],
    budget: &mut Budget<'_>,
) -> Outcome<Vec<u32>> {
    let ranks = inverse(contracted, graph.vertices(), budget)?;
    let (local, busy) = contracted.split_at(contracted.len() - contracted.len() / BUSY);
    let above = |vertex| {
        let edges = [FORWARD, BACKWARD].into_iter().flat_map(move |it| graph.edges(it, vertex));
        edges.map(|edge| edge.to).filter(|&it| (ranks[it as usize] as usize) < local.len())
    };

    // A vertex joins the neighbourhood of its lowest neighbour above, in a list that has each
    // neighbourhood in one piece.
    let (mut first, mut next) = (NONE, budget.zeroed(NONE, graph.vertices())?);
    for &vertex in local.iter().rev() {
        let parent = above(vertex).min_by_key(|&it| ranks[it as usize]);
        let link = parent.map_or(&mut first, |parent| &mut next[parent as usize]);
        next[vertex as usize] = std::mem::replace(link, vertex);
    }

    // From the top down, in the order of that list, but no vertex before those above it.
    let (mut order, mut stack) = (Vec::new(), Vec::new());
    let mut is_listed = budget.zeroed(false, graph.vertices())?;
    budget.reserve(&mut order, graph.vertices())?;
    while first != NONE {
        budget.push(&mut stack, first)?;
        while let Some(&vertex) = stack.last() {
            match above(vertex).find(|&it| !is_listed[it as usize]) {
                Some(higher) => budget.push(&mut stack, higher)?,
                None if std::mem::replace(&mut is_listed[vertex as usize], true) => _ = stack.pop(),
                None => order.extend(stack.pop()),
            }
            budget.tick()?;
        }
        first = next[first as usize];
    }
    order.reverse();
    order.extend(busy);
    order.extend((0..graph.vertices() as u32).filter(|&it| ranks[it as usize] == NONE));
    Ok(order)
}

/// The place of each vertex in `order`, or `NONE`.
pub(super) fn inverse(
    order: &[u32],
    vertices: usize,
    budget: &mut Budget<'_>,
) -> Outcome<Vec<u32>> {
    let mut places = budget.zeroed(NONE, vertices)?;
    order.iter().zip(0..).for_each(|(&vertex, place)| places[vertex as usize] = place);
    Ok(places)
}
