//! The closures of an inline search as a declaration, whose world they are.

use std::hash::{Hash, Hasher};
use std::hint::black_box;
use std::marker::PhantomData;

use super::bounds::Shape;
use super::go::{Go, Receive};
use crate::cost::{Declared, Keyed};
use crate::declare::{Moves, One, Pairs, Priced, Sink};
use crate::error::{Advice, Outcome};
use crate::space::{Axis, Blame, Digits, Extent, Fresh, SearchSpace};

/// What an inline search was given in place of a declaration.
pub trait Rules {
    type Value: Clone + Eq + Hash;
    type Shape: Shape<Self::Value>;
    type Paid: Priced;
    /// An opaque type that prefers `i32`. See [`Definite`](super::paid::Definite).
    type Literal;

    fn axes(&self) -> &[Axis];
    fn allows(&self, value: &Self::Value) -> bool;
    fn moves(&self) -> &dyn Mover<Self::Value, Self::Paid>;
}

pub type CostOf<R> = <<R as Rules>::Paid as Priced>::PathCost;

#[derive(Clone)]
pub struct Closures<T, K: Shape<T>, V, W, F, L> {
    axes: K::Axes,
    valid: V,
    moves: F,
    types: PhantomData<fn(W, L)>,
}

impl<T, K: Shape<T>, V, W, F> Closures<T, K, V, W, F, ()> {
    #[inline]
    pub(super) fn new(axes: K::Axes, valid: V, moves: F) -> Self {
        Self { axes, valid, moves, types: PhantomData }
    }
}

impl<T, K, V, W, F, L> Rules for Closures<T, K, V, W, F, L>
where
    T: Clone + Eq + Hash,
    K: Shape<T>,
    V: Valid<T>,
    W: Priced,
    F: Fn(&T, &mut Go<'_, T, W>),
{
    type Value = T;
    type Shape = K;
    type Paid = W;
    type Literal = L;

    #[inline]
    fn axes(&self) -> &[Axis] {
        self.axes.as_ref()
    }

    #[inline(always)]
    fn allows(&self, value: &T) -> bool {
        self.valid.holds_for(value)
    }

    #[inline(always)]
    fn moves(&self) -> &dyn Mover<T, W> {
        &self.moves
    }
}

/// The closure of `valid` in a tuple, or `()` if there is none.
pub trait Valid<T> {
    #[inline(always)]
    fn holds_for(&self, _: &T) -> bool {
        true
    }
}

impl<T> Valid<T> for () {}

impl<T, F: Fn(&T) -> bool> Valid<T> for (F,) {
    #[inline(always)]
    fn holds_for(&self, value: &T) -> bool {
        self.0(value)
    }
}

/// The closure of `moves`.
pub trait Mover<T, W> {
    fn make_moves(&self, from: &T, go: &mut Go<'_, T, W>);
}

impl<T, W, F: Fn(&T, &mut Go<'_, T, W>)> Mover<T, W> for F {
    #[inline(always)]
    fn make_moves(&self, from: &T, go: &mut Go<'_, T, W>) {
        self(from, go);
    }
}

/// Gets the user's closure inlined into each engine's loop, as if it were `#[inline(always)]`.
///
/// The optimiser inlines a function of any size that has one caller. The closure's is
/// `make_moves`, as long as that is not inlined first. Behind this function and two pointers, it is
/// found only afterward.
#[inline]
fn call_late<T, W>(mover: &&dyn Mover<T, W>, from: &T, go: &mut Go<'_, T, W>) {
    mover.make_moves(from, go);
}

/// A plain value as the state of that declaration.
pub struct State<R: Rules>(pub(super) R::Value);

impl<R: Rules> State<R> {
    #[inline(always)]
    pub(super) fn new(value: R::Value) -> Self {
        Self(value)
    }
}

// The derives would ask the same of `R`.
impl<R: Rules> Clone for State<R> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<R: Rules> Eq for State<R> {}

impl<R: Rules> PartialEq for State<R> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<R: Rules> Hash for State<R> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

#[diagnostic::do_not_recommend]
impl<R: Rules> SearchSpace for State<R> {
    type World<'w>
        = R
    where
        Self: 'w;
    type __Axes = <R::Shape as Shape<R::Value>>::Axes;

    const __EXTENT: Extent = R::Shape::EXTENT;
    const __VARIANTS: &'static [usize] = R::Shape::FIELDS;
    const __PLAIN: &'static [[bool; 2]] = &[[false; 2]; 6];

    #[inline]
    fn __axis<'w>(field: usize, rules: &R) -> Axis
    where
        Self: 'w,
    {
        rules.axes()[field].clone()
    }

    #[inline(always)]
    fn __number<B: Blame>(&self, axes: &[Axis], _: impl Fresh) -> Result<u64, B> {
        R::Shape::number_of(&self.0, axes)
    }

    #[inline]
    fn __decode(digits: &mut Digits<'_>, _: impl Fresh) -> Self {
        Self(R::Shape::value_of(digits))
    }
}

#[diagnostic::do_not_recommend]
impl<R: Rules> Moves for State<R> {
    type Cost = CostOf<R>;
    type Move = ();

    const __DECLARED: &'static [Declared] =
        &[Declared::between("go.pay", R::Paid::PRICES[0], R::Paid::PRICES[1])];

    const __ADVICE: Advice = Advice {
        start: "move the start or widen the bounds",
        unsigned: "pay a `u64`",
        signed: "pay an `i64`",
        impossible: "leave it out",
        ..Advice::DECLARED
    };

    fn __name((): &()) -> &'static str {
        "go.pay"
    }

    #[inline(always)]
    fn __valid<'w>(&self, rules: &R) -> bool
    where
        Self: 'w,
    {
        rules.allows(&self.0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __expand<'w>(&self, rules: &R, now: Self::Cost, sink: &mut impl Sink<Self>) -> Outcome
    where
        Self: 'w,
    {
        let mut receiver = Receiver { sink, outcome: Ok(()), rules: PhantomData::<R> };
        let call: fn(_, _, _) = call_late;
        call(&rules.moves(), &self.0, &mut Go::new(&mut receiver, now.to_key()));
        receiver.outcome
    }
}

/// Passes moves on to a sink, and keeps its error.
struct Receiver<'a, K, R> {
    sink: &'a mut K,
    outcome: Outcome,
    rules: PhantomData<R>,
}

impl<K, R> Receiver<'_, K, R> {
    #[inline(always)]
    fn goes_on(&mut self, outcome: Outcome) -> bool {
        let is_ok = outcome.is_ok();
        if !is_ok {
            // Nothing comes after an error, so there is no earlier one to drop.
            std::mem::forget(std::mem::replace(&mut self.outcome, outcome));
        }
        is_ok
    }
}

impl<R: Rules, K: Sink<State<R>>> Receive<R::Value, R::Paid> for Receiver<'_, K, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn receive(&mut self, next: R::Value, paid: R::Paid) -> bool {
        if const { K::PEEKS } {
            black_box(next);
            return false;
        }
        let (step, declared) = ((State::<R>(next), paid.price()), &State::<R>::__DECLARED[0]);
        let outcome = Pairs::<State<R>, One>::send(step, self.sink, declared, &|| ());
        self.goes_on(outcome)
    }

    #[inline(always)]
    fn is_timed(&self) -> bool {
        self.sink.is_timed()
    }

    #[inline(always)]
    fn tick(&mut self) -> bool {
        let outcome = self.sink.tick();
        self.goes_on(outcome)
    }
}
