//! Declarations that `macro_rules!` writes, where hygiene and precedence are at stake.

use search_core::prelude::*;

use super::cost;

#[test]
fn an_expression_keeps_its_precedence() {
    macro_rules! line {
        ($name:ident, $integer:ty, $three:expr, $costs:expr) => {
            #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
            struct $name(#[within(0..=$three * 10)] $integer);

            #[moves]
            impl $name {
                #[step(cost = $three * 2)]
                fn hop(&self, #[each([$three * 2])] by: $integer) -> Self {
                    Self(self.0 + by)
                }

                #[step(cost = $costs)]
                fn leap(&self) -> (Self, u8) {
                    (Self(self.0 + $three * 5), 1)
                }
            }
        };
    }
    line!(Line, i32, 1 + 2, 1..=1 + 2);

    assert_eq!(cost(Line(0), Line(6)), Some(6));
    assert_eq!(cost(Line(0), Line(30)), Some(2));
    assert_eq!(cost(Line(0), Line(36)), None);
}

#[test]
fn self_and_the_world_may_come_from_the_caller() {
    macro_rules! climber {
        ($world:ty, $bounds:expr, |$this:ident, $top:ident| $strides:expr) => {
            #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[search(world = $world)]
            struct Climber(#[within($bounds)] u8);

            #[moves]
            impl Climber {
                #[step(cost = 1)]
                fn climb(&$this, $top: &$world, #[each($strides)] by: u8) -> Self {
                    Self($this.0 + by)
                }
            }
        };
    }
    climber!(u8, 0..=*world, |self, top| [1, self.0.min(*top)]);

    assert_eq!(Climber(0).search_in(&8).to(Climber(8)).cost().unwrap(), Some(4));
}

#[test]
fn whole_items_may_be_passed_in() {
    macro_rules! with_moves {
        (whole $block:item) => {
            #[moves]
            $block
        };
        (methods of $state:ty: $($method:item)*) => {
            #[moves]
            impl $state {
                $($method)*
            }
        };
    }
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Up(#[within(0..5)] i8);
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Down(#[within(0..5)] i8);

    with_moves! {
        whole impl Up {
            #[step(cost = 1)]
            fn go(&self) -> Self { Self(self.0 + 1) }
        }
    }
    with_moves! {
        methods of Down:
        #[step(cost = 1)]
        fn go(&self, #[each(1..=self.0.min(2))] by: i8) -> Self { Self(self.0 - by) }
    }

    assert_eq!((cost(Up(0), Up(4)), cost(Down(4), Down(0))), (Some(4), Some(2)));
}

#[test]
fn a_body_and_an_attribute_may_be_passed_in() {
    macro_rules! switch {
        (#[$mark:meta] $this:ident $body:block) => {
            #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
            struct Switch(bool);

            #[moves]
            impl Switch {
                #[$mark]
                fn flip(&$this) -> Self $body
            }
        };
    }
    switch!(#[step(cost = 7)] self { Self(!self.0) });

    assert_eq!(cost(Switch(false), Switch(true)), Some(7));
}

#[test]
fn a_state_may_have_140_moves() {
    macro_rules! strides {
        ($($name:ident)*) => {
            #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
            struct Far(#[within(0..1000)] u64);

            #[moves]
            impl Far {
                $(
                    #[step(cost = 1000 + Stride::$name as u64)]
                    fn $name(&self) -> Self {
                        Self(self.0 + Stride::$name as u64)
                    }
                )*
            }

            #[allow(non_camel_case_types)]
            enum Stride { $($name),* }
        };
    }
    strides! {
        a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9
        c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 d0 d1 d2 d3 d4 d5 d6 d7 d8 d9
        e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 f0 f1 f2 f3 f4 f5 f6 f7 f8 f9
        g0 g1 g2 g3 g4 g5 g6 g7 g8 g9 h0 h1 h2 h3 h4 h5 h6 h7 h8 h9
        i0 i1 i2 i3 i4 i5 i6 i7 i8 i9 j0 j1 j2 j3 j4 j5 j6 j7 j8 j9
        k0 k1 k2 k3 k4 k5 k6 k7 k8 k9 l0 l1 l2 l3 l4 l5 l6 l7 l8 l9
        m0 m1 m2 m3 m4 m5 m6 m7 m8 m9 n0 n1 n2 n3 n4 n5 n6 n7 n8 n9
    }

    assert_eq!(Far(0).neighbors().count(), 140);
    let path = Far(0).search().to(Far(278)).path().unwrap().unwrap();
    assert_eq!((path.cost(), &path.steps()[1].via), (2278, &FarMove::N9));
}
