//! The Bellman-Ford algorithm, with Tarjan's subtree disassembly.
//!
//! A queue holds the vertices whose labels have fallen. When a label falls, those of the vertex's
//! descendants in the tree of paths are out of date, so they leave the tree and are not scanned
//! until they fall too. If the vertex that lowered the label is among them, the tree has closed a
//! negative cycle. So a cycle shows as soon as it is first walked, and not after `n` rounds.

use std::collections::VecDeque;

use crate::budget::Budget;
use crate::cost::Cost;
use crate::error::Outcome;
use crate::problem::Deadline;
use crate::store::{Arcs, Link, Parent};

/// The vertices of a negative cycle in order, with the first one again at the end.
pub(crate) type Cycle = Vec<u32>;

/// A tree of paths, kept as a circular list in preorder. The last vertex is a root above the
/// starts.
pub(crate) struct BellmanFord(Vec<Vertex>);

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
        let root = arcs.vertices() as u32;
        let unreached = Vertex {
            label: i128::MAX,
            parent: Link::ROOT,
            depth: 0,
            before: root,
            after: root,
            is_queued: false,
        };
        let mut tree = Self(budget.zeroed(unreached, arcs.vertices() + 1)?);
        let mut queue = VecDeque::from(budget.zeroed(0, arcs.vertices())?);
        queue.clear();
        for (start, &cost) in (0..).zip(start_costs).filter(|it| matters(it.0)) {
            tree.attach(start, root, widen(cost), &mut queue);
            tree.0[start as usize].parent = Link::ROOT;
        }

        while let Some(from) = queue.pop_front() {
            let Vertex { label: now, depth, .. } = tree.0[from as usize];
            tree.0[from as usize].is_queued = false;
            if depth == 0 {
                continue;
            }
            for arc in arcs.from(from) {
                let label = now + widen(arc.cost);
                if label < tree.0[arc.to as usize].label && matters(arc.to) {
                    if tree.disassemble(arc.to, from) {
                        return Ok(Err(tree.cycle(arc.to, from)));
                    }
                    tree.attach(arc.to, from, label, &mut queue);
                }
            }
            budget.tick()?;
        }
        Ok(Ok(tree))
    }

    /// The least cost of a vertex, however wide.
    pub fn label(&self, vertex: u32) -> i128 {
        self.0[vertex as usize].label
    }

    pub fn parent(&self, vertex: u32) -> Link {
        self.0[vertex as usize].parent
    }

    /// Takes a vertex and its descendants out of the tree, unless `from` turns out to be among
    /// them.
    fn disassemble(&mut self, top: u32, from: u32) -> bool {
        let Vertex { depth, before, mut after, .. } = self.0[top as usize];
        if depth == 0 || top == from {
            return top == from;
        }
        while self.0[after as usize].depth > depth {
            if after == from {
                return true;
            }
            self.0[after as usize].depth = 0;
            after = self.0[after as usize].after;
        }
        (self.0[before as usize].after, self.0[after as usize].before) = (after, before);
        false
    }

    /// Gives a vertex outside the tree a label and a parent, and queues it.
    fn attach(&mut self, vertex: u32, parent: u32, label: i128, queue: &mut VecDeque<u32>) {
        let Vertex { depth, after, .. } = self.0[parent as usize];
        if !self.0[vertex as usize].is_queued {
            queue.push_back(vertex);
        }
        self.0[vertex as usize] =
            Vertex { label, parent, depth: depth + 1, before: parent, after, is_queued: true };
        (self.0[parent as usize].after, self.0[after as usize].before) = (vertex, vertex);
    }

    /// The cycle that an arc from a vertex to its ancestor `top` closes.
    fn cycle(&self, top: u32, from: u32) -> Cycle {
        let upward = std::iter::successors(Some(from), |&it| (it != top).then(|| self.parent(it)));
        let mut cycle: Vec<_> = std::iter::once(top).chain(upward).collect();
        cycle.reverse();
        cycle
    }
}
