//! Lower bounds on distances within the core, from the distances to and from a few of its vertices
//! (Goldberg and Harrelson, 2005).

use super::components::Components;
use super::hierarchy::Hierarchy;
use super::labels::Labels;
use super::{BACKWARD, FORWARD, Length, NONE};
use crate::error::Outcome;
use crate::limits::Budget;
use crate::problem::Deadline;

/// How many landmarks each component has.
const COUNT: usize = 16;

/// One length for each landmark.
type Row = [Length; COUNT];

#[derive(Clone)]
pub(super) struct Landmarks {
    /// For each vertex of the core its distances from the landmarks, and then to them unless those
    /// are the same.
    rows: Vec<Row>,
    directions: usize,
    core: u32,
}

impl Landmarks {
    /// Each landmark is the vertex of its component that is farthest from the earlier ones.
    pub fn new(
        hierarchy: &Hierarchy,
        components: &Components,
        budget: &mut Budget<'_>,
    ) -> Outcome<Self> {
        let (core, directions) = (hierarchy.core, hierarchy.directions);
        let mut vertices = Vec::new();
        budget.reserve(&mut vertices, hierarchy.vertices() - core as usize)?;
        vertices.extend(core..hierarchy.vertices() as u32);
        vertices.sort_unstable_by_key(|&vertex| (components.of(vertex), vertex));
        let rows = budget.zeroed([Length::INFINITY; COUNT], directions * vertices.len())?;
        let mut landmarks = Self { rows, directions, core };

        let mut labels = Labels::claimed(hierarchy.vertices(), budget)?;
        for component in vertices.chunk_by(|&a, &b| components.of(a) == components.of(b)) {
            // The first choice is blind, so it is made again at the end.
            for landmark in (0..COUNT).chain([0]) {
                let nearest = |&&vertex: &&u32| {
                    let rows = [FORWARD, BACKWARD].map(|it| landmarks.row(it, vertex));
                    rows.into_iter().flatten().map(|length| length.to_bits()).min()
                };
                let farthest = *component.iter().max_by_key(nearest).expect("it has a vertex");
                for direction in 0..directions {
                    settle_all(hierarchy, direction, farthest, &mut labels, budget)?;
                    for &vertex in component {
                        let place = landmarks.place(direction, vertex);
                        landmarks.rows[place][landmark] = labels.length(vertex);
                    }
                }
            }
        }
        Ok(landmarks)
    }

    #[inline(always)]
    fn place(&self, direction: usize, vertex: u32) -> usize {
        (vertex - self.core) as usize * self.directions + direction.min(self.directions - 1)
    }

    #[inline(always)]
    fn row(&self, direction: usize, vertex: u32) -> &Row {
        &self.rows[self.place(direction, vertex)]
    }

    /// A lower bound on the way from a vertex to a goal, given the vertices by which that way may
    /// leave the core, each with the length of the rest.
    pub fn toward(
        &self,
        exits: impl Iterator<Item = (u32, Length)>,
    ) -> impl Fn(u32) -> Length + '_ {
        // A landmark is `beyond` from the goal at most, and an exit at most `behind` farther from
        // the landmark than from the goal.
        let (mut beyond, mut behind) = ([Length::INFINITY; COUNT], [Length::NEG_INFINITY; COUNT]);
        for (exit, rest) in exits {
            let (from, to) = (self.row(FORWARD, exit), self.row(BACKWARD, exit));
            for landmark in 0..COUNT {
                beyond[landmark] = beyond[landmark].min(from[landmark] + rest);
                behind[landmark] = behind[landmark].max(to[landmark] - rest);
            }
        }
        move |vertex| {
            // Two infinite distances tell nothing, and their difference, NaN, is never greater.
            let greater = |known: Length, new: Length| if new > known { new } else { known };
            let (from, to) = (self.row(FORWARD, vertex), self.row(BACKWARD, vertex));
            let mut bounds = [0.0; 4];
            for it in 0..COUNT {
                let known = greater(bounds[it % 4], beyond[it] - from[it]);
                bounds[it % 4] = greater(known, to[it] - behind[it]);
            }
            bounds.into_iter().fold(0.0, greater)
        }
    }
}

/// Dijkstra's algorithm within the core.
fn settle_all(
    hierarchy: &Hierarchy,
    direction: usize,
    start: u32,
    labels: &mut Labels,
    budget: &mut Budget<'_>,
) -> Outcome {
    labels.clear();
    labels.lower(start, 0.0, NONE);
    labels.push(0.0, start);
    while let Some((now, from)) = labels.pop(Length::MAX) {
        if now <= labels.length(from) {
            for (to, length) in hierarchy.arcs(direction, from) {
                if labels.lower(to, now + length, from) {
                    labels.make_room(budget)?;
                    labels.push(now + length, to);
                }
            }
            budget.tick()?;
        }
    }
    Ok(())
}
