//! A graph's node, declared once for every engine.

use std::marker::PhantomData;

use search_core::prelude::*;

use super::Graph;
use super::questions::{Ask, Node, Questions};

pub struct Declaration {
    pub name: &'static str,
    /// Whether some move may have this cost.
    pub allows: fn(u64) -> bool,
    pub questions: &'static dyn Questions,
}

macro_rules! declare {
    ($node:ident: $($name:ident = $cost:literal),+) => {
        declare!($node, [$($cost),+], $(
            #[step(cost = $cost)]
            fn $name(&self, graph: &Graph) -> Vec<Self> {
                graph.leaving(self.0, Some($cost)).map(|(to, _)| Self(to)).collect()
            }
        )+)
    };
    ($node:ident in $costs:expr) => {
        declare!($node, $costs,
            #[step(cost = $costs)]
            fn follow(&self, graph: &Graph) -> Vec<(Self, u64)> {
                graph.leaving(self.0, None).map(|(to, cost)| (Self(to), cost)).collect()
            }
        )
    };
    ($node:ident, $costs:expr, $($moves:tt)+) => {{
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = Graph)]
        struct $node(#[within('A'..=world.last)] char);

        // Only `bidirectional()` holds a graph to this promise.
        #[moves(reversible)]
        impl $node {
            #[valid]
            fn open(&self, graph: &Graph) -> bool {
                graph.validated.borrow_mut().push(self.0);
                self.0 != 'X'
            }

            $($moves)+
        }

        impl Node for $node {
            fn new(letter: char) -> Self {
                Self(letter)
            }

            fn letter(&self) -> char {
                self.0
            }
        }

        Declaration {
            name: stringify!($node),
            allows: |cost| $costs.contains(&cost),
            questions: &Ask::<$node>(PhantomData),
        }
    }};
}

pub fn all() -> [Declaration; 7] {
    [
        declare!(Free: zero = 0),
        declare!(Bfs: one = 1),
        declare!(ZeroOne: zero = 0, one = 1),
        declare!(ZeroOneRange in 0..=1),
        declare!(Constants: zero = 0, one = 1, two = 2, three = 3, four = 4, five = 5, seven = 7),
        declare!(SmallRange in 0..=100),
        declare!(AnyCost in 0..=u64::MAX),
    ]
}
