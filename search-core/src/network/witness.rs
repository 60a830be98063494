//! Finds the shortcuts that removing a vertex calls for.
//!
//! Two of its neighbours need one unless there is a witness: a path between them that avoids the
//! vertex and is no longer. A witness that is missed costs a needless shortcut and nothing else.

use super::labels::Labels;
use super::remaining::{Edge, Remaining};
use super::{BACKWARD, FORWARD, Length, NONE};
use crate::error::Outcome;
use crate::limits::Budget;

/// One search gives up after so much work for each neighbour.
const WORK_PER_NEIGHBOUR: u64 = 250;
/// The quick test for a witness looks at no more of a vertex's edges.
const MOST_EDGES: usize = 128;

/// The end of a shortcut that may be needed.
struct Target {
    vertex: u32,
    length: Length,
    /// The length of the shortest edge by which a witness may end.
    last: Length,
}

pub(super) struct Witnesses {
    labels: Labels,
    /// The length of the edge from the start of a witness to each vertex, where there is one.
    near: Vec<Length>,
    targets: Vec<Target>,
    /// A witness may be longer by this factor, so that rounding does not break a tie.
    slack: Length,
    /// About how many edges have been looked at.
    pub work: u64,
}

impl Witnesses {
    pub fn new(vertices: usize, slack: Length, budget: &mut Budget<'_>) -> Outcome<Self> {
        let labels = Labels::claimed(vertices, budget)?;
        let near = budget.zeroed(Length::INFINITY, vertices)?;
        Ok(Self { labels, near, targets: Vec::new(), slack, work: 0 })
    }

    /// About how many shortcuts removing `via` needs. It counts only witnesses of one or two edges.
    pub fn estimate(&mut self, graph: &Remaining, via: u32) -> u32 {
        let mut count = 0;
        for place in 0..graph.edges(BACKWARD, via).len() {
            self.list_targets(graph, via, place);
            count += self.targets.len() as u32;
        }
        count
    }

    /// Lists the shortcuts around `via`, each with the vertex that it leaves.
    pub fn shortcuts(&mut self, graph: &Remaining, via: u32, shortcuts: &mut Vec<(u32, Edge)>) {
        shortcuts.clear();
        for (place, first) in graph.edges(BACKWARD, via).iter().enumerate() {
            self.list_targets(graph, via, place);
            if !self.targets.is_empty() {
                self.search(graph, first.to, via);
                let edge = |target: &Target| Edge { length: target.length, to: target.vertex, via };
                shortcuts.extend(self.targets.iter().map(|target| (first.to, edge(target))));
            }
        }
    }

    /// Lists the neighbours that have no witness of one or two edges from the one at `place`.
    fn list_targets(&mut self, graph: &Remaining, via: u32, place: usize) {
        let (first, seconds) = (graph.edges(BACKWARD, via)[place], graph.edges(FORWARD, via));
        // Where edges go both ways, each pair of neighbours comes up once.
        let seconds = if graph.directions() == 1 { &seconds[..place] } else { seconds };
        self.targets.clear();
        if seconds.is_empty() {
            return;
        }
        let few = |direction, vertex| {
            let edges = graph.edges(direction, vertex);
            &edges[..edges.len().min(MOST_EDGES)]
        };
        let near = few(FORWARD, first.to);
        for edge in near {
            self.near[edge.to as usize] = edge.length;
        }
        (self.near[first.to as usize], self.near[via as usize]) = (0.0, Length::INFINITY);
        for second in seconds.iter().filter(|second| second.to != first.to) {
            let (length, lasts) = (first.length + second.length, few(BACKWARD, second.to));
            let through = |last: &Edge| (self.near[last.to as usize] + last.length).to_bits();
            if lasts.iter().map(through).min() > Some((length * self.slack).to_bits()) {
                let last = lasts.iter().find(|last| last.to != via);
                let last = last.map_or(Length::INFINITY, |last| last.length);
                self.targets.push(Target { vertex: second.to, length, last });
            }
            self.work += 1 + lasts.len() as u64 / 4;
        }
        for edge in near {
            self.near[edge.to as usize] = Length::INFINITY;
        }
        self.near[first.to as usize] = Length::INFINITY;
    }

    /// Drops each target that has a witness from `from`.
    fn search(&mut self, graph: &Remaining, from: u32, avoided: u32) {
        self.labels.clear();
        self.labels.lower(avoided, 0.0, NONE);
        self.labels.lower(from, 0.0, NONE);
        let end = self.work + WORK_PER_NEIGHBOUR * graph.edges(FORWARD, avoided).len() as u64;
        let (mut next, mut reach) = (Some((0.0, from)), self.reach());
        while let Some((now, vertex)) = next.filter(|_| self.work < end) {
            if now <= self.labels.length(vertex) {
                for edge in graph.edges(FORWARD, vertex) {
                    let length = now + edge.length;
                    if length > reach.0 {
                        break;
                    }
                    self.work += 1;
                    if self.labels.lower(edge.to, length, NONE) && length <= reach.1 {
                        self.labels.push(length, edge.to);
                    }
                }
                reach = self.reach();
            }
            self.work += 4;
            next = self.labels.pop(reach.1);
        }
    }

    /// Drops the targets that have a witness by now. Gives how long one for the others may be, and
    /// how far away its last edge may begin.
    fn reach(&mut self) -> (Length, Length) {
        let (mut longest, mut radius): (Length, Length) = (-1.0, -1.0);
        self.targets.retain(|target| {
            let wanted = target.length * self.slack;
            let is_open = self.labels.length(target.vertex) > wanted;
            if is_open {
                (longest, radius) = (longest.max(wanted), radius.max(wanted - target.last));
            }
            is_open
        });
        (longest, radius)
    }
}
