//! Type, const and lifetime parameters.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use search_core::prelude::*;

use super::cost;

trait Gait {
    const COST: u64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Priced<const COST: u64>;

impl<const COST: u64> Gait for Priced<COST> {
    const COST: u64 = COST;
}

#[test]
fn defaults_where_clauses_and_associated_costs() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Runner<G = Priced<1>, const END: u8 = 5>(#[within(0..=END)] u8, PhantomData<G>)
    where
        G: Gait;

    #[moves]
    impl<G, const END: u8> Runner<G, END>
    where
        G: Gait,
    {
        const WALK: u64 = 1;

        #[step(cost = Self::WALK)]
        fn walk(&self) -> Self {
            Self(self.0 + 1, PhantomData)
        }

        #[step(cost = G::COST)]
        fn run(&self, #[each(2..END)] by: u8) -> Self {
            Self(self.0 + by, PhantomData)
        }
    }

    assert_eq!(<Runner>::ALGORITHM, Algorithm::Bfs);
    assert_eq!(Runner::<Priced<0>>::ALGORITHM, Algorithm::ZeroOneBfs);
    assert_eq!(Runner::<Priced<3>>::ALGORITHM, Algorithm::Dijkstra);
    let at = |x| Runner::<Priced<3>, 9>(x, PhantomData);
    assert_eq!((cost(at(0), at(9)), cost(at(0), at(10))), (Some(4), None));
}

#[test]
fn the_move_enum_takes_the_parameters_that_it_needs() {
    #[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
    #[search(world = [(T, T)])]
    struct Node<T, const N: usize>(T);

    #[moves]
    impl<T: Clone + Debug + Eq + Hash, const N: usize> Node<T, N> {
        #[step(cost = 1)]
        fn follow(
            &self,
            edges: &[(T, T)],
            #[each(edges.iter().take(N).cloned())] edge: (T, T),
        ) -> Option<Self> {
            (edge.0 == self.0).then_some(Self(edge.1))
        }
    }

    let edges = [("a", "b"), ("b", "c"), ("a", "c")];
    let path = Node::<_, 2>("a").search_in(&edges).to(Node("c")).path().unwrap().unwrap();
    assert_eq!(path.steps()[1].via, NodeMove::<&str>::Follow { edge: ("b", "c") });
}

#[test]
fn a_state_may_borrow() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = [&str])]
    struct Rest<'text>(&'text str);

    #[moves]
    impl Rest<'_> {
        #[step(cost = 1)]
        fn eat(&self, words: &[&str]) -> Vec<Self> {
            words.iter().filter_map(|word| self.0.strip_prefix(word)).map(Self).collect()
        }
    }

    let text = String::from("aabab");
    assert_eq!(Rest(&text).search_in(&["a", "b", "ab"]).to(Rest("")).cost().unwrap(), Some(3));
}

#[test]
fn a_move_may_have_lifetime_parameters() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = [u8])]
    struct Sum(#[within(0..20)] u8);

    #[moves]
    impl Sum {
        #[step(cost = 1)]
        fn add<'a, 'b: 'a>(&'a self, coins: &'b [u8]) -> impl Iterator<Item = Self> + 'a {
            coins.iter().map(|coin| Self(self.0 + coin))
        }
    }

    assert_eq!(Sum(0).search_in(&[1, 3, 4]).to(Sum(6)).cost().unwrap(), Some(2));
}

#[test]
fn each_instance_may_have_its_own_moves() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Dial<const N: usize>(#[within(0..3)] [u8; N]);

    #[moves(name = Single)]
    impl Dial<1> {
        #[step(cost = 1)]
        fn turn(&self) -> Self {
            Self([self.0[0] + 1])
        }
    }

    #[moves(name = Double)]
    impl Dial<2> {
        #[step(cost = 5)]
        fn jump(&self, #[each([Self([self.0[1], self.0[0]])])] to: Self) -> Self {
            to
        }
    }

    assert_eq!(cost(Dial([0]), Dial([2])), Some(2));
    assert_eq!(cost(Dial([0, 1]), Dial([1, 0])), Some(5));
}
