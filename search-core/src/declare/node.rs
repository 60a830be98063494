//! The moves of a graph's nodes, which the library declares itself.

use super::{Moves, Sink, Step};
use crate::cost::{Arithmetic, Cost, CustomCost, Declared, Key, Keyed, StepCost};
use crate::error::{Advice, Fault, Outcome, SearchError};
use crate::limits::Budget;
use crate::problem::Deadline;
use crate::world::graph::{Arc, Graph, Node};

/// The move of a [`Node`]: the place of an edge in the input, from 0.
///
/// ```
/// use search_core::{Edge, Graph, Moves};
///
/// let graph = Graph::undirected(3, [(0, 1, ()), (1, 2, ())])?;
/// assert_eq!(graph.node(2).neighbors_in(&graph).next().map(|step| step.via), Some(Edge(1)));
/// # Ok::<(), search_core::GraphError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge(pub usize);

/// A type of weight under which a [`Graph`] can be searched. It cannot be implemented elsewhere.
///
/// | weight | algorithm | cost type |
/// |---|---|---|
/// | `()`, which counts as 1 | BFS | `u64` |
/// | `bool` | 0-1 BFS | `u64` |
/// | `u32`, `u64`, `usize` | Dijkstra | `u64` |
/// | `f64` | Dijkstra | `f64` |
/// | `i64` | Bellman-Ford | `i64` |
///
/// A search whose starts can reach a negative `f64` gives [`SearchError::InvalidCost`].
///
/// ```
/// use search_core::{Graph, SearchError, Weight};
///
/// fn reached<W: Weight>(graph: &Graph<W>) -> Result<usize, SearchError> {
///     Ok(graph.search(0).distances()?.len())
/// }
/// assert_eq!(reached(&Graph::directed(3, [(0, 2, -4_i64)])?)?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "a graph whose weights are `{Self}` cannot be searched",
    label = "write `u64` weights, as in `5_u64`, or `i64` for negative ones",
    note = "the weights may also be `()`, `bool`, `u32`, `usize` or `f64`"
)]
pub trait Weight: Send + Sync + 'static + Priced {}

#[doc(hidden)]
pub trait Priced: Copy {
    type Price: StepCost<Self::PathCost>;
    type PathCost: Cost;

    /// The keys of the least and the greatest cost.
    const PRICES: [Key; 2];
    /// Whether a graph may have it. An inline search may pay more types.
    const IS_WEIGHT: bool = true;

    /// The test for a negative weight, where the type has such values and its algorithm does not
    /// allow them.
    const IS_NEGATIVE: Option<fn(Self) -> bool> = None;

    fn price(self) -> Self::Price;
}

macro_rules! weights {
    ($($weight:ty => $cost:ty, $keys:expr $(, $is_negative:expr)?;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl Weight for $weight {}

        impl Priced for $weight {
            type Price = Self;
            type PathCost = $cost;

            const PRICES: [Key; 2] = $keys;
            $(const IS_NEGATIVE: Option<fn(Self) -> bool> = Some($is_negative);)?

            #[inline(always)]
            fn price(self) -> Self {
                self
            }
        }
    )*};
}
weights! {
    bool => u64, [0, 1];
    u32 => u64, [0, u32::MAX as Key];
    u64 => u64, [0, Key::MAX];
    usize => u64, [0, Key::MAX];
}
weights!(f64 => f64, [0, f64::MAX.to_bits()], |weight| weight < 0.0;);
weights!(i64 => i64, [0, Key::MAX];);

#[diagnostic::do_not_recommend]
impl Weight for () {}

impl Priced for () {
    type Price = bool;
    type PathCost = u64;

    const PRICES: [Key; 2] = [1, 1];

    #[inline(always)]
    fn price(self) -> bool {
        true
    }
}

/// A literal without a suffix is an `i32`. It is no weight, but if its nodes had no moves, each call
/// after `search` would be a further error.
macro_rules! other_prices {
    ($($price:ty, $most:expr;)*) => {$(
        impl Priced for $price {
            type Price = Self;
            type PathCost = u64;

            const PRICES: [Key; 2] = [0, $most];
            const IS_WEIGHT: bool = false;

            #[inline(always)]
            fn price(self) -> Self {
                self
            }
        }
    )*};
}
other_prices! {
    u8, u8::MAX as Key;
    u16, u16::MAX as Key;
    u128, Key::MAX;
    i32, i32::MAX as Key;
}

#[diagnostic::do_not_recommend]
impl<C: CustomCost> Priced for C {
    type Price = Self;
    type PathCost = Self;

    const PRICES: [Key; 2] = [0, C::MAX_KEY];
    const IS_WEIGHT: bool = false;

    #[inline(always)]
    fn price(self) -> Self {
        self
    }
}

/// The error for a float that is negative or not finite.
#[cold]
fn invalid_edge<W: Priced>(from: usize, &Arc { head, edge, weight }: &Arc<W>) -> Fault {
    let advice = match W::IS_NEGATIVE {
        Some(test) if test(weight) => {
            "for negative weights, scale them to whole numbers and use `i64`"
        }
        _ => "give it a finite weight, or leave it out",
    };
    let reason = format!(
        "number {edge}, from node {from} to node {head}, has the weight {:?}; {advice}",
        weight.price()
    );
    SearchError::InvalidCost { name: "edge", reason }.into()
}

/// Up to this many arcs are quicker to scan than to look up.
const FEW_ARCS: usize = 32;

impl<W: Priced> Moves for Node<W> {
    type Cost = W::PathCost;
    type Move = Edge;

    const __DECLARED: &'static [Declared] = {
        assert!(W::IS_WEIGHT, "write `u64` weights, as in `5_u64`, or `i64` for negative ones");
        &[Declared::between("edge", W::PRICES[0], W::PRICES[1])]
    };

    const __ADVICE: Advice = Advice {
        start: "start from one of the graph's nodes, which are numbered from 0",
        unsigned: "use `u64` weights",
        constant: "use `()` weights, or search on one thread",
        ..Advice::DECLARED
    };

    /// A negative edge beyond the goal or `max_cost` may still lead to a cheaper path.
    #[inline]
    #[allow(private_interfaces)]
    fn __check_reach<'w>(starts: &[Self], graph: &Graph<W>, budget: &mut Budget<'_>) -> Outcome
    where
        Self: 'w,
    {
        let Some(is_negative) = W::IS_NEGATIVE.filter(|&test| graph.has_negative(test)) else {
            return Ok(());
        };
        let mut is_seen = budget.zeroed(false, graph.len())?;
        let mut stack = budget.collected(starts.iter().map(|start| start.index()))?;
        while let Some(from) = stack.pop() {
            if !std::mem::replace(&mut is_seen[from], true) {
                budget.for_each(graph.leaving(from), |arc, budget| {
                    if is_negative(arc.weight) {
                        return Err(invalid_edge(from, arc));
                    }
                    budget.push(&mut stack, arc.head as usize)
                })?;
            }
            budget.tick()?;
        }
        budget.free(is_seen);
        budget.free(stack);
        Ok(())
    }

    fn __name(_: &Edge) -> &'static str {
        "edge"
    }

    #[inline(always)]
    fn __valid<'w>(&self, _: &Graph<W>) -> bool
    where
        Self: 'w,
    {
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __expand<'w>(&self, graph: &Graph<W>, _: Self::Cost, sink: &mut impl Sink<Self>) -> Outcome
    where
        Self: 'w,
    {
        let declared = &Self::__DECLARED[0];
        sink.for_each(
            graph.leaving(self.index()),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |arc, sink| {
                let (head, price) = (Self::new(arc.head as usize), arc.weight.price());
                match price.to_cost().filter(|cost| declared.allows(cost.to_key())) {
                    Some(cost) => sink.offer(head, cost, &|| Edge(arc.edge as usize)),
                    None => Err(invalid_edge(self.index(), arc)),
                }
            },
        )
    }

    /// Scanning the arcs of a hub for each of its children would be quadratic.
    fn __step_to<'w>(&self, to: &Self, graph: &Graph<W>) -> Option<Step<Self>>
    where
        Self: 'w,
    {
        graph.leaving(self.index()).get(FEW_ARCS)?;
        let steps = graph.between(self.index(), to.index()).filter_map(|arc| {
            let cost = arc.weight.price().to_cost()?;
            Some(Step { via: Edge(arc.edge as usize), state: *to, cost })
        });
        steps.min_by_key(|step| step.cost.to_key())
    }
}
