//! Removes vertices one by one, least important first, and adds shortcuts that keep all distances
//! among the rest (Geisberger, Sanders, Schultes and Delling, 2008).

use super::remaining::Remaining;
use super::witness::Witnesses;
use super::{BACKWARD, FORWARD, Length};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::queue::BinaryHeap;

/// Contracting stops after so much work, which is about the edges looked at, for each vertex and
/// each move.
pub(crate) const WORK_PER_ITEM: u64 = 400;
/// It also stops once the network would keep so many arcs for each vertex and direction, or a
/// quarter more than the graph had, if that is more.
const ARCS_PER_VERTEX: u64 = 10;
/// It also stops once the rest has so many edges a vertex, since landmarks cross that more quickly.
const DENSE: u64 = 24;
/// A vertex with more pairs of neighbours stays in the core.
const MOST_PAIRS: usize = 10_000;
/// The priority of such a vertex, so that it is looked at again when the others are gone.
const LAST: u32 = u32::MAX;

/// Contracts as much of the graph as the budgets allow, and gives those vertices in order.
pub(super) fn contract(
    graph: &mut Remaining,
    slack: Length,
    work_per_item: u64,
    budget: &mut Budget<'_>,
) -> Outcome<Vec<u32>> {
    let (vertices, directions) = (graph.vertices(), graph.directions() as u64);
    let most_work = work_per_item.saturating_mul(vertices as u64 + graph.entries / directions);
    let most_entries = (ARCS_PER_VERTEX * directions * vertices as u64).max(graph.entries / 4 * 5);
    // Roads have so few edges that counting each vertex's shortcuts exactly is affordable.
    let is_sparse = graph.entries / directions <= vertices as u64 * 7 / 2;
    let mut witnesses = Witnesses::new(vertices, slack, budget)?;
    // Two more than the highest level of a contracted neighbour. A priority is the level plus the
    // shortcuts needed, which spreads the contraction evenly and keeps the hierarchy shallow.
    let mut levels = budget.zeroed(0_u32, vertices)?;
    // Priorities are brought up to date only when they come up.
    let mut queue = BinaryHeap::new();
    for vertex in 0..vertices as u32 {
        queue.push(ranked(0, vertex), (), budget)?;
    }

    let (mut order, mut shortcuts, mut kept) = (Vec::new(), Vec::new(), 0);
    while let Some((rank, ())) = queue.pop() {
        let is_dense = graph.entries - kept > DENSE * directions * (vertices - order.len()) as u64;
        if is_dense || witnesses.work >= most_work || graph.entries > most_entries {
            break;
        }
        let share = order.len() as f64 / vertices as f64;
        budget.spend(0, share.max(witnesses.work as f64 / most_work as f64))?;

        let vertex = rank as u32;
        let level = levels[vertex as usize];
        let neighbours = [FORWARD, BACKWARD].map(|direction| graph.edges(direction, vertex));
        let priority = if neighbours[0].len().saturating_mul(neighbours[1].len()) > MOST_PAIRS {
            LAST
        } else if is_sparse && witnesses.work < most_work / 4 {
            witnesses.shortcuts(graph, vertex, &mut shortcuts);
            level.saturating_add(shortcuts.len() as u32)
        } else {
            level.saturating_add(witnesses.estimate(graph, vertex))
        };
        let next = queue.least().map_or(LAST, |rank| (rank >> 32) as u32);
        if priority > next {
            queue.push(ranked(priority, vertex), (), budget)?;
            continue;
        } else if priority == LAST {
            continue;
        }

        kept += neighbours[..graph.directions()].iter().map(|it| it.len() as u64).sum::<u64>();
        for neighbour in neighbours.into_iter().flatten() {
            let known = &mut levels[neighbour.to as usize];
            *known = level.saturating_add(2).max(*known);
        }
        witnesses.shortcuts(graph, vertex, &mut shortcuts);
        witnesses.work += graph.detach(vertex);
        for &(from, shortcut) in &shortcuts {
            witnesses.work += graph.add(from, shortcut, budget)?;
        }
        budget.push(&mut order, vertex)?;
    }
    Ok(order)
}

/// Equal priorities go by number, since neighbours in the input are near in memory.
fn ranked(priority: u32, vertex: u32) -> u64 {
    u64::from(priority) << 32 | u64::from(vertex)
}
