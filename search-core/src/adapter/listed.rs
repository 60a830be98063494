//! Listed arcs as a problem, so that the engines can search them.

use crate::cost::{Cost, CostSet};
use crate::error::Outcome;
use crate::problem::{Deadline, Problem};
use crate::space::{Bounds, within};
use crate::store::Arcs;
use crate::world::graph::Node;

/// A vertex as a state.
pub(crate) type Vertex = Node<()>;

pub(crate) struct Listed<'a, C, F> {
    bounds: Bounds<Vertex>,
    arcs: &'a Arcs<C>,
    /// Whether the arc with this index may be taken.
    is_open: F,
}

impl<'a, C: Cost, F: Fn(usize) -> bool> Listed<'a, C, F> {
    pub fn new(arcs: &'a Arcs<C>, is_open: F) -> Self {
        Self { bounds: Bounds::of_axes([within::<usize>(&(0..arcs.vertices()))]), arcs, is_open }
    }

    /// The open arcs that leave a vertex, by their indices.
    #[inline(always)]
    pub fn open(&self, from: u32) -> impl Iterator<Item = usize> + '_ {
        self.arcs.span(from).filter(|&arc| (self.is_open)(arc))
    }

    /// The best open arc from a vertex that costs `now` to another. There must be one.
    pub fn arc_between(&self, from: Vertex, now: C, to: Vertex) -> usize {
        let all = &self.arcs.all;
        let parallel = self.open(from.index() as u32).filter(|&it| all[it].to == to.index() as u32);
        let better =
            |a: usize, b: usize| if now.prefers_step(all[b].cost, all[a].cost) { b } else { a };
        parallel.reduce(better).expect("a search has taken such an arc")
    }
}

impl<C: Cost, F: Fn(usize) -> bool> Problem for Listed<'_, C, F> {
    type State = Vertex;
    type Cost = C;

    const COSTS: CostSet = CostSet::any::<C>();

    #[inline(always)]
    fn bounds(&self) -> &Bounds<Vertex> {
        &self.bounds
    }

    #[inline(always)]
    fn view(&self) -> impl Problem<State = Vertex, Cost = C> {
        self
    }

    #[inline(always)]
    fn is_valid(&self, _: &Vertex) -> bool {
        true
    }

    #[inline(always)]
    fn successors<D: Deadline>(
        &self,
        from: &Vertex,
        _: C,
        _: Option<C>,
        deadline: &mut D,
        mut visit: impl FnMut(Vertex, C, &mut D) -> Outcome,
    ) -> Outcome {
        deadline.for_each(self.open(from.index() as u32), |arc, deadline| {
            let arc = self.arcs.all[arc];
            visit(Node::new(arc.to as usize), arc.cost, deadline)
        })
    }
}
