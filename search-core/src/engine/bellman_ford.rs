//! The Bellman-Ford algorithm, with Tarjan's subtree disassembly.
//!
//! A queue holds the vertices whose labels have fallen. When a label falls, those of the vertex's
//! descendants in the tree of paths are out of date, so they leave the tree and are not scanned
//! until they fall too. If the vertex that lowered the label is among them, the tree has closed a
//! negative cycle. So a cycle shows as soon as it is first walked, and not after `n` rounds.
//!
//! It finishes one strong component at a time, in topological order, so it is linear without
//! cycles. Many searches end sooner than those components are found, so it first tries without.

use std::collections::VecDeque;

use crate::cost::Cost;
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;
use crate::store::{Arcs, Link, Parent};

/// The first try ends once it has scanned the arcs so many times over.
const TRIAL_SCANS: usize = 4;

/// The vertices of a negative cycle in order, with the first one again at the end.
pub(crate) type Cycle = Vec<u32>;

/// A tree of paths, kept as a circular list in preorder. The last vertex is a root above those
/// by which a component is entered.
pub(crate) struct BellmanFord {
    vertices: Vec<Vertex>,
    queue: VecDeque<u32>,
}

#[derive(Clone)]
struct Vertex {
    /// Wide enough for any path of 64-bit costs.
    label: i128,
    parent: Link,
    /// 0 for the root, and for a vertex that is not in the tree.
    depth: u32,
    before: u32,
    after: u32,
    is_queued: bool,
}

fn widen<C: Cost>(cost: C) -> i128 {
    i128::from(cost.to_key()) - i128::from(C::ZERO_KEY)
}

impl BellmanFord {
    /// Searches from the first vertices, which cost `start_costs`, among those that `matter`.
    pub fn run<C: Cost>(
        arcs: &Arcs<C>,
        start_costs: &[C],
        matters: impl Fn(u32) -> bool,
        budget: &mut Budget<'_>,
    ) -> Outcome<Result<Self, Cycle>> {
        let (before, starts) = (budget.spent(), 0..start_costs.len() as u32);
        let mut tree = Self::new(arcs.vertices(), start_costs, budget)?;
        tree.enter(starts.filter(|&start| matters(start)));
        match tree.scan(arcs, &matters, |_| true, TRIAL_SCANS * arcs.all.len(), budget)? {
            Some(cycle) => return Ok(Err(cycle)),
            None if tree.queue.is_empty() => return Ok(Ok(tree)),
            None => drop(tree),
        }
        budget.rewind(before);

        let [components, order] = arcs.strong_components(budget)?;
        let together = |a: u32, b: u32| components[a as usize] == components[b as usize];
        let mut tree = Self::new(arcs.vertices(), start_costs, budget)?;
        for members in order.chunk_by(|&a, &b| together(a, b)).filter(|it| matters(it[0])) {
            tree.enter(members.iter().copied());
            let is_member = |vertex| together(vertex, members[0]);
            if let Some(cycle) = tree.scan(arcs, &matters, is_member, usize::MAX, budget)? {
                return Ok(Err(cycle));
            }
        }
        budget.free(components);
        budget.free(order);
        Ok(Ok(tree))
    }

    /// An empty tree, in which only the starts have labels.
    fn new<C: Cost>(vertices: usize, start_costs: &[C], budget: &mut Budget<'_>) -> Outcome<Self> {
        let root = vertices as u32;
        let unreached = Vertex {
            label: i128::MAX,
            parent: Link::ROOT,
            depth: 0,
            before: root,
            after: root,
            is_queued: false,
        };
        let mut queue = Vec::new();
        budget.reserve(&mut queue, vertices)?;
        let mut vertices = budget.zeroed(unreached, vertices + 1)?;
        for (start, &cost) in vertices.iter_mut().zip(start_costs) {
            start.label = widen(cost);
        }
        Ok(Self { vertices, queue: queue.into() })
    }

    /// Puts those of these vertices that have labels under the root. They keep their parents.
    fn enter(&mut self, entries: impl Iterator<Item = u32>) {
        for entry in entries {
            let Vertex { label, parent, .. } = self.vertices[entry as usize];
            if label < i128::MAX {
                self.attach(entry, self.vertices.len() as u32 - 1, label);
                self.vertices[entry as usize].parent = parent;
            }
        }
    }

    /// Works through the queue, unless it meets a cycle or has scanned more than `most` arcs. A
    /// vertex that is no member gets a label, but does not join the tree.
    fn scan<C: Cost>(
        &mut self,
        arcs: &Arcs<C>,
        matters: impl Fn(u32) -> bool,
        is_member: impl Fn(u32) -> bool,
        most: usize,
        budget: &mut Budget<'_>,
    ) -> Outcome<Option<Cycle>> {
        let mut scanned = 0_usize;
        while scanned <= most {
            let Some(from) = self.queue.pop_front() else { break };
            let Vertex { label: now, depth, .. } = self.vertices[from as usize];
            self.vertices[from as usize].is_queued = false;
            if depth == 0 {
                continue;
            }
            for arc in arcs.from(from) {
                let (label, head) = (now + widen(arc.cost), &mut self.vertices[arc.to as usize]);
                if label >= head.label || !matters(arc.to) {
                    continue;
                }
                if !is_member(arc.to) {
                    (head.label, head.parent) = (label, from);
                } else if self.disassemble(arc.to, from) {
                    return self.cycle(arc.to, from, budget).map(Some);
                } else {
                    self.attach(arc.to, from, label);
                }
            }
            scanned = scanned.saturating_add(arcs.from(from).len());
            budget.tick()?;
        }
        Ok(None)
    }

    /// The least cost of a vertex, however wide.
    pub fn label(&self, vertex: u32) -> i128 {
        self.vertices[vertex as usize].label
    }

    pub fn parent(&self, vertex: u32) -> Link {
        self.vertices[vertex as usize].parent
    }

    /// Takes a vertex and its descendants out of the tree, unless `from` turns out to be among
    /// them.
    fn disassemble(&mut self, top: u32, from: u32) -> bool {
        let Vertex { depth, before, mut after, .. } = self.vertices[top as usize];
        if depth == 0 || top == from {
            return top == from;
        }
        while self.vertices[after as usize].depth > depth {
            if after == from {
                return true;
            }
            self.vertices[after as usize].depth = 0;
            after = self.vertices[after as usize].after;
        }
        (self.vertices[before as usize].after, self.vertices[after as usize].before) =
            (after, before);
        false
    }

    /// Gives a vertex outside the tree a label and a parent, and queues it.
    fn attach(&mut self, vertex: u32, parent: u32, label: i128) {
        let Vertex { depth, after, .. } = self.vertices[parent as usize];
        if !self.vertices[vertex as usize].is_queued {
            self.queue.push_back(vertex);
        }
        self.vertices[vertex as usize] =
            Vertex { label, parent, depth: depth + 1, before: parent, after, is_queued: true };
        (self.vertices[parent as usize].after, self.vertices[after as usize].before) =
            (vertex, vertex);
    }

    /// The cycle that an arc from a vertex to its ancestor `top` closes.
    fn cycle(&self, top: u32, from: u32, budget: &mut Budget<'_>) -> Outcome<Cycle> {
        let upward = std::iter::successors(Some(from), |&it| (it != top).then(|| self.parent(it)));
        let mut cycle = budget.collected(std::iter::once(top).chain(upward))?;
        cycle.reverse();
        Ok(cycle)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::store::Arc;

    #[test]
    fn without_cycles_labels_fall_a_linear_number_of_times() {
        const VERTICES: u32 = 5000;
        let mut arcs = Arcs::NONE;
        for from in 0..VERTICES {
            let heads = [from + 2 + from * 7919 % 100, from + 1].into_iter();
            arcs.all.extend(heads.filter(|&to| to < VERTICES).map(|to| Arc { to, cost: -1_i64 }));
            arcs.ends.push(arcs.all.len() as u32);
        }
        // It asks once about each component, and once whenever a label falls.
        let asked = Cell::new(0);
        let matters = |_| asked.replace(asked.get() + 1) < usize::MAX;
        let Ok(Ok(tree)) = BellmanFord::run(&arcs, &[0], matters, &mut Budget::unlimited()) else {
            panic!("there is no cycle");
        };
        assert!((0..VERTICES).all(|vertex| tree.label(vertex) == -i128::from(vertex)));
        assert!(asked.get() <= 6 * arcs.all.len(), "{asked:?}");
    }
}
