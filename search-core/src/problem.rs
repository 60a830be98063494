//! What the engines search.

use crate::cost::{Cost, CostSet};
use crate::error::{Outcome, rare};
use crate::space::{Bounds, SearchSpace};

/// States and the moves between them. A declaration in its world is one such problem, and an
/// adapter can make another from it.
pub(crate) trait Problem {
    type State: SearchSpace;
    type Cost: Cost;

    /// What the moves may cost.
    const COSTS: CostSet;

    fn bounds(&self) -> &Bounds<Self::State>;

    /// The same problem as a value that a loop can take. Where that holds the world's reference
    /// itself, the optimiser knows that no store changes the world, and keeps its sizes in registers.
    fn view(&self) -> impl Problem<State = Self::State, Cost = Self::Cost>;

    /// The state's number, or `None` if it is out of bounds.
    #[inline(always)]
    fn number(&self, state: &Self::State) -> Option<u64> {
        self.bounds().number(state)
    }

    /// The state that has a number.
    #[inline(always)]
    fn state(&self, number: u64) -> Self::State {
        self.bounds().state(number)
    }

    /// Whether a move may enter a state that is within bounds.
    fn is_valid(&self, state: &Self::State) -> bool;

    /// Whether a move may enter the state.
    #[inline(always)]
    fn admits(&self, state: &Self::State) -> bool {
        self.number(state).is_some() && self.is_valid(state)
    }

    /// Shows `visit` the result and cost of each move from a state reached at cost `now`, or of
    /// those moves alone that cost `only`. A result may be out of bounds or invalid, because a
    /// store can often tell that more cheaply.
    fn successors<D: Deadline>(
        &self,
        from: &Self::State,
        now: Self::Cost,
        only: Option<Self::Cost>,
        deadline: &mut D,
        visit: impl FnMut(Self::State, Self::Cost, &mut D) -> Outcome,
    ) -> Outcome;
}

/// Lets a timeout interrupt a loop that runs long, such as one over millions of moves.
pub trait Deadline: Sized {
    /// A loop of at most this many turns is never interrupted.
    const SHORT: usize = 32;

    /// Whether a loop only loads its first item, and visits none.
    const PEEKS: bool = false;

    /// Whether there is a clock to look at.
    fn is_timed(&self) -> bool;

    /// Counts one turn of a loop, and now and then looks at the clock.
    #[allow(clippy::missing_errors_doc)]
    fn tick(&mut self) -> Outcome;

    /// Visits each item, unless the time runs out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[allow(clippy::missing_errors_doc)]
    fn for_each<I: IntoIterator>(
        &mut self,
        items: I,
        mut visit: impl FnMut(I::Item, &mut Self) -> Outcome,
    ) -> Outcome {
        let mut items = items.into_iter();
        if const { Self::PEEKS } {
            std::hint::black_box(items.next());
            return Ok(());
        }
        let is_long = items.size_hint().1.is_none_or(|most| most > Self::SHORT);
        let ticks = is_long && self.is_timed();
        for item in items {
            if ticks {
                rare();
                self.tick()?;
            }
            visit(item, self)?;
        }
        Ok(())
    }
}

/// No deadline.
impl Deadline for () {
    #[inline(always)]
    fn is_timed(&self) -> bool {
        false
    }

    fn tick(&mut self) -> Outcome {
        Ok(())
    }
}

/// A problem that has the states of another, and other moves between them.
pub(crate) trait Adapter {
    type Inner: Problem;
    type Cost: Cost;

    const COSTS: CostSet;

    fn inner(&self) -> &Self::Inner;

    /// Like [`Problem::successors`].
    fn adapted<D: Deadline>(
        &self,
        from: &State<Self::Inner>,
        now: Self::Cost,
        only: Option<Self::Cost>,
        deadline: &mut D,
        visit: impl FnMut(State<Self::Inner>, Self::Cost, &mut D) -> Outcome,
    ) -> Outcome;
}

type State<P> = <P as Problem>::State;

impl<A: Adapter> Problem for A {
    type State = State<A::Inner>;
    type Cost = A::Cost;

    const COSTS: CostSet = <A as Adapter>::COSTS;

    #[inline(always)]
    fn bounds(&self) -> &Bounds<Self::State> {
        self.inner().bounds()
    }

    #[inline(always)]
    fn view(&self) -> impl Problem<State = Self::State, Cost = A::Cost> {
        self
    }

    #[inline(always)]
    fn number(&self, state: &Self::State) -> Option<u64> {
        self.inner().number(state)
    }

    #[inline(always)]
    fn state(&self, number: u64) -> Self::State {
        self.inner().state(number)
    }

    #[inline(always)]
    fn is_valid(&self, state: &Self::State) -> bool {
        self.inner().is_valid(state)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn successors<D: Deadline>(
        &self,
        from: &Self::State,
        now: A::Cost,
        only: Option<A::Cost>,
        deadline: &mut D,
        visit: impl FnMut(Self::State, A::Cost, &mut D) -> Outcome,
    ) -> Outcome {
        self.adapted(from, now, only, deadline, visit)
    }
}

impl<P: Problem> Adapter for &P {
    type Inner = P;
    type Cost = P::Cost;

    const COSTS: CostSet = P::COSTS;

    #[inline(always)]
    fn inner(&self) -> &P {
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn adapted<D: Deadline>(
        &self,
        from: &P::State,
        now: P::Cost,
        only: Option<P::Cost>,
        deadline: &mut D,
        visit: impl FnMut(P::State, P::Cost, &mut D) -> Outcome,
    ) -> Outcome {
        P::successors(self, from, now, only, deadline, visit)
    }
}
