//! The graph of the vertices that have not been contracted.

use super::{FORWARD, Length, NONE};
use crate::budget::Budget;
use crate::error::Outcome;
use crate::problem::Deadline;
use crate::store::Arcs;

/// A move or a shortcut, as one of its ends lists it.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub length: Length,
    /// The other end.
    pub to: u32,
    /// The vertex that a shortcut passes by, or `NONE` for a move.
    pub via: u32,
}

/// For each vertex the edges that leave it and those that enter it, shortest first. It has no loops
/// and no parallel edges.
pub(super) struct Remaining {
    /// One list of lists for each direction, or one for both if every move has its reverse.
    lists: Vec<Vec<Vec<Edge>>>,
    /// The entries of all lists.
    pub entries: u64,
}

impl Remaining {
    /// `arcs` has the moves, and then the same turned round.
    pub fn new(arcs: [&Arcs<Length>; 2], budget: &mut Budget<'_>) -> Outcome<Self> {
        let mut lists = vec![lists_of(arcs[0], budget)?, lists_of(arcs[1], budget)?];
        let same = |(a, b): (&Vec<Edge>, &Vec<Edge>)| {
            a.iter().map(|it| (it.to, it.length)).eq(b.iter().map(|it| (it.to, it.length)))
        };
        if lists[0].iter().zip(&lists[1]).all(same) {
            lists.drain(1..).flatten().for_each(|list| budget.free(list));
        }
        let entries = lists.iter().flatten().map(|list| list.len() as u64).sum();
        Ok(Self { lists, entries })
    }

    pub fn vertices(&self) -> usize {
        self.lists[FORWARD].len()
    }

    /// 1 where the edges that leave a vertex are also those that enter it, and otherwise 2.
    #[inline(always)]
    pub fn directions(&self) -> usize {
        self.lists.len()
    }

    #[inline(always)]
    pub fn edges(&self, direction: usize, vertex: u32) -> &[Edge] {
        &self.lists[direction.min(self.directions() - 1)][vertex as usize]
    }

    /// Takes a vertex from the lists of its neighbours, and leaves it its own, which never change
    /// again. Gives the work done.
    pub fn detach(&mut self, vertex: u32) -> u64 {
        let mut work = 0;
        for (direction, opposite) in (0..self.directions()).zip((0..self.directions()).rev()) {
            for place in 0..self.edges(direction, vertex).len() {
                let neighbour = self.edges(direction, vertex)[place].to;
                let list = &mut self.lists[opposite][neighbour as usize];
                work += list.len() as u64;
                list.retain(|edge| edge.to != vertex);
                self.entries -= 1;
            }
        }
        work
    }

    /// Adds an edge, unless a parallel one is as short. Gives the work done.
    pub fn add(&mut self, from: u32, edge: Edge, budget: &mut Budget<'_>) -> Outcome<u64> {
        let (mut work, turned) = (0, Edge { to: from, ..edge });
        for (direction, end, edge) in [(0, from, edge), (self.directions() - 1, edge.to, turned)] {
            let list = &mut self.lists[direction][end as usize];
            work += list.len() as u64;
            match list.iter().position(|known| known.to == edge.to) {
                Some(place) if list[place].length <= edge.length => break,
                Some(place) => _ = list.remove(place),
                None => self.entries += 1,
            }
            if list.len() == list.capacity() {
                budget.reserve(list, list.len() + list.len() / 2 + 2)?;
            }
            list.insert(list.partition_point(|known| known.length <= edge.length), edge);
        }
        Ok(work)
    }
}

fn lists_of(arcs: &Arcs<Length>, budget: &mut Budget<'_>) -> Outcome<Vec<Vec<Edge>>> {
    let mut lists = budget.zeroed(Vec::new(), arcs.vertices())?;
    budget.for_each(lists.iter_mut().zip(0..), |(list, from), budget| {
        budget.reserve(list, arcs.from(from).len())?;
        let moves = arcs.from(from).iter().filter(|arc| arc.to != from);
        list.extend(moves.map(|arc| Edge { length: arc.cost, to: arc.to, via: NONE }));
        list.sort_unstable_by_key(|edge| (edge.to, edge.length.to_bits()));
        list.dedup_by_key(|edge| edge.to);
        list.sort_unstable_by_key(|edge| (edge.length.to_bits(), edge.to));
        Ok(())
    })?;
    Ok(lists)
}
