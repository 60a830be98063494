//! The graph of the vertices that have not been contracted.

use super::{FORWARD, Length, NONE};
use crate::error::Outcome;
use crate::limits::Budget;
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
    /// One set of lists for each direction, or one for both if every move has its reverse.
    lists: Vec<Lists>,
    /// The entries of all lists.
    pub entries: u64,
}

/// A list for each vertex, all in one allocation. Many small ones would cost more than the budget
/// sees, and could leave no memory in which to report that it has run out.
struct Lists {
    spans: Vec<Span>,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Span {
    first: usize,
    len: u32,
    capacity: u32,
}

impl Remaining {
    /// `arcs` has the moves, and then the same turned round.
    pub fn new(arcs: [&Arcs<Length>; 2], budget: &mut Budget<'_>) -> Outcome<Self> {
        let (forward, backward) = (Lists::new(arcs[0], budget)?, Lists::new(arcs[1], budget)?);
        let ends = |edge: &Edge| (edge.to, edge.length);
        let same = |it| forward.of(it).iter().map(ends).eq(backward.of(it).iter().map(ends));
        let lists = if (0..arcs[0].vertices() as u32).all(same) {
            budget.free(backward.spans);
            budget.free(backward.edges);
            vec![forward]
        } else {
            vec![forward, backward]
        };
        let entries = lists.iter().flat_map(|it| &it.spans).map(|span| u64::from(span.len)).sum();
        Ok(Self { lists, entries })
    }

    pub fn vertices(&self) -> usize {
        self.lists[FORWARD].spans.len()
    }

    /// 1 where the edges that leave a vertex are also those that enter it, and otherwise 2.
    #[inline(always)]
    pub fn directions(&self) -> usize {
        self.lists.len()
    }

    #[inline(always)]
    pub fn edges(&self, direction: usize, vertex: u32) -> &[Edge] {
        self.lists[direction.min(self.directions() - 1)].of(vertex)
    }

    /// Takes a vertex from the lists of its neighbours, and leaves it its own, which never change
    /// again. Gives the work done.
    pub fn detach(&mut self, vertex: u32) -> u64 {
        let mut work = 0;
        for (direction, opposite) in (0..self.directions()).zip((0..self.directions()).rev()) {
            for place in 0..self.edges(direction, vertex).len() {
                let neighbour = self.edges(direction, vertex)[place].to;
                let lists = &mut self.lists[opposite];
                work += lists.of(neighbour).len() as u64;
                let place = lists.of(neighbour).iter().position(|edge| edge.to == vertex);
                lists.remove(neighbour, place.expect("both ends list an edge"));
                self.entries -= 1;
            }
        }
        work
    }

    /// Adds an edge, unless a parallel one is as short. Gives the work done.
    pub fn add(&mut self, from: u32, edge: Edge, budget: &mut Budget<'_>) -> Outcome<u64> {
        let (mut work, turned) = (0, Edge { to: from, ..edge });
        for (direction, end, edge) in [(0, from, edge), (self.directions() - 1, edge.to, turned)] {
            let lists = &mut self.lists[direction];
            let list = lists.of(end);
            work += list.len() as u64;
            match list.iter().position(|known| known.to == edge.to) {
                Some(place) if list[place].length <= edge.length => break,
                Some(place) => lists.remove(end, place),
                None => self.entries += 1,
            }
            lists.insert(end, edge, budget)?;
        }
        Ok(work)
    }
}

impl Lists {
    fn new(arcs: &Arcs<Length>, budget: &mut Budget<'_>) -> Outcome<Self> {
        let (mut spans, mut edges, mut list) = (Vec::new(), Vec::new(), Vec::new());
        budget.reserve(&mut spans, arcs.vertices())?;
        budget.reserve(&mut edges, arcs.all.len())?;
        budget.for_each(0..arcs.vertices() as u32, |from, budget| {
            budget.reserve(&mut list, arcs.from(from).len())?;
            let moves = arcs.from(from).iter().filter(|arc| arc.to != from);
            list.extend(moves.map(|arc| Edge { length: arc.cost, to: arc.to, via: NONE }));
            list.sort_unstable_by_key(|edge| (edge.to, edge.length.to_bits()));
            list.dedup_by_key(|edge| edge.to);
            list.sort_unstable_by_key(|edge| (edge.length.to_bits(), edge.to));
            let len = list.len() as u32;
            spans.push(Span { first: edges.len(), len, capacity: len });
            edges.append(&mut list);
            Ok(())
        })?;
        budget.free(list);
        Ok(Self { spans, edges })
    }

    #[inline(always)]
    fn of(&self, vertex: u32) -> &[Edge] {
        let Span { first, len, .. } = self.spans[vertex as usize];
        &self.edges[first..first + len as usize]
    }

    fn remove(&mut self, vertex: u32, place: usize) {
        let Span { first, len, .. } = &mut self.spans[vertex as usize];
        self.edges[*first..*first + *len as usize].copy_within(place + 1.., place);
        *len -= 1;
    }

    /// Keeps the list in order. A full one moves to the end, with more room.
    fn insert(&mut self, vertex: u32, edge: Edge, budget: &mut Budget<'_>) -> Outcome {
        let place = self.of(vertex).partition_point(|known| known.length <= edge.length);
        let span = &mut self.spans[vertex as usize];
        let len = span.len as usize;
        if span.len == span.capacity {
            let (first, capacity) = (self.edges.len(), len + len / 2 + 2);
            if first + capacity > self.edges.capacity() {
                budget.reserve(&mut self.edges, first + first / 4 + capacity)?;
            }
            self.edges.extend_from_within(span.first..span.first + len);
            self.edges.resize(first + capacity, edge);
            (span.first, span.capacity) = (first, capacity as u32);
        }
        let list = &mut self.edges[span.first..=span.first + len];
        list.copy_within(place..len, place + 1);
        list[place] = edge;
        span.len += 1;
        Ok(())
    }
}
