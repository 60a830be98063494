//! The choice of engine for a search that goes outward from its starts.
//!
//! Every choice here is a constant, so a build holds the chosen engine alone.

use crate::cost::{Algorithm, CostSet};
use crate::engine::{Bfs, Context, Cursors, Dijkstra, Flood, Hit, Order, Trail, ZeroOneBfs};
use crate::error::Outcome;
use crate::moves::{Moves, costs};
use crate::table::{Keep, Table, Values};

/// A running search. `K` says what its table must keep; Dijkstra's keeps the costs regardless.
/// `TRAIL` says whether parents are stored.
#[allow(clippy::large_enum_variant)]
pub(super) enum Sweep<S: Moves, K, const TRAIL: bool> {
    Flood(Flood<S, K>, AnyOrder),
    Dijkstra(Dijkstra<S>),
}

/// In which order a flood applies the moves.
pub(super) enum AnyOrder {
    Bfs(Bfs),
    ZeroOneBfs(ZeroOneBfs),
    Cursors(Cursors),
}

impl<S: Moves, K: Keep, const TRAIL: bool> Sweep<S, K, TRAIL> {
    const COSTS: &'static CostSet = &costs::<S>();
    const BFS: bool = matches!(S::ALGORITHM, Algorithm::Bfs);
    const ZERO_ONE_BFS: bool = matches!(S::ALGORITHM, Algorithm::ZeroOneBfs);
    /// A few constant costs need no priority queue.
    const CURSORS: bool = !Self::BFS && !Self::ZERO_ONE_BFS && Self::COSTS.constants().is_some();
    const FLOOD: bool = Self::BFS || Self::ZERO_ONE_BFS || Self::CURSORS;

    #[inline]
    pub fn new(cx: &mut Context<'_, '_, S>, starts: Vec<S>) -> Outcome<Self> {
        let trail = Trail::new(TRAIL);
        let (order, queue) = if Self::BFS {
            (AnyOrder::Bfs(Bfs::default()), Bfs::NAME)
        } else if Self::ZERO_ONE_BFS {
            (AnyOrder::ZeroOneBfs(ZeroOneBfs::default()), ZeroOneBfs::NAME)
        } else if Self::CURSORS {
            let steps = Self::COSTS.constants().unwrap_or_default();
            (AnyOrder::Cursors(Cursors::new(steps)), Cursors::NAME)
        } else {
            return Ok(Self::Dijkstra(Dijkstra::new(cx, starts, trail)?));
        };
        cx.budget.report(|report| report.queue = queue);
        Ok(Self::Flood(Flood::new(cx, starts, trail)?, order))
    }

    /// Settles states until `goal` accepts one. The next call goes on from there.
    #[inline]
    pub fn run(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        mut goal: impl FnMut(&S) -> bool,
    ) -> Outcome<Option<Hit<S>>> {
        let goal = &mut goal;
        match self {
            Self::Flood(flood, AnyOrder::Bfs(it)) if Self::BFS => flood.run::<TRAIL>(cx, it, goal),
            Self::Flood(flood, AnyOrder::ZeroOneBfs(it)) if Self::ZERO_ONE_BFS => {
                flood.run::<TRAIL>(cx, it, goal)
            }
            Self::Flood(flood, AnyOrder::Cursors(it)) if Self::CURSORS => {
                flood.run::<TRAIL>(cx, it, goal)
            }
            Self::Dijkstra(dijkstra) if const { !Self::FLOOD } => dijkstra.run(cx, goal),
            _ => unreachable!(),
        }
    }

    pub fn trail(&self) -> &Trail<S> {
        match self {
            Self::Flood(flood, _) => &flood.tide.trail,
            Self::Dijkstra(dijkstra) => &dijkstra.labels.trail,
        }
    }
}

impl<S: Moves, const TRAIL: bool> Sweep<S, Values, TRAIL> {
    /// Settles every state, and gives their costs.
    pub fn finish(mut self, cx: &mut Context<'_, '_, S>) -> Outcome<(Table<S>, Trail<S>)> {
        self.run(cx, |_| false)?;
        Ok(match self {
            Self::Flood(flood, _) => (flood.table, flood.tide.trail),
            Self::Dijkstra(dijkstra) => (dijkstra.labels.table, dijkstra.labels.trail),
        })
    }
}
