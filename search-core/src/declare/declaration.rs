//! A declaration in its world, as a problem for the engines.

use std::borrow::Borrow;

use super::shift::{Listing, has_corners, has_room};
use super::{Moves, OnGrid, Step};
use crate::cost::{Arithmetic, CostSet, Declared, Keyed, StepCost};
use crate::error::{Outcome, SearchError};
use crate::problem::{Deadline, Problem};
use crate::space::Bounds;
use crate::world::grid::{Offset, Pos};

/// Builds the name of a move, for the few callers that need it.
pub type Via<'a, S> = &'a dyn Fn() -> <S as Moves>::Move;

/// Where generated code pushes the results of moves.
pub trait Sink<S: Moves>: Deadline {
    /// Whether to run this move at all.
    fn wants(&self, declared: &Declared) -> bool;

    /// Takes a result, which may yet prove invalid or out of bounds.
    #[allow(clippy::missing_errors_doc)]
    fn offer(&mut self, state: S, cost: S::Cost, via: Via<'_, S>) -> Outcome;

    /// Takes a shift from a cell, which may lack the room.
    #[allow(clippy::missing_errors_doc)]
    fn shift(
        &mut self,
        shift: (Pos, Offset),
        cost: S::Cost,
        declared: &Declared,
        via: Via<'_, S>,
    ) -> Outcome;

    /// Takes a result whose cost is not among those declared.
    #[allow(clippy::missing_errors_doc)]
    fn refuse(&self, state: S, cost: impl StepCost<S::Cost>, declared: &Declared) -> Outcome;
}

/// It owns its bounds, unless it is a view of one that does.
pub(crate) struct Declaration<'w, S: Moves + 'w, B = Bounds<S>> {
    pub world: &'w S::World<'w>,
    pub bounds: B,
}

impl<'w, S: Moves + 'w> Declaration<'w, S> {
    #[inline]
    pub fn new(world: &'w S::World<'w>) -> Self {
        Self { world, bounds: Bounds::new(world) }
    }
}

impl<'w, S: Moves + 'w, B: Borrow<Bounds<S>>> Declaration<'w, S, B> {
    /// Like [`Problem::successors`], with the name of each move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn moves<D: Deadline>(
        &self,
        from: &S,
        now: S::Cost,
        only: Option<S::Cost>,
        deadline: &mut D,
        visit: impl FnMut(S, S::Cost, Via<'_, S>, &mut D) -> Outcome,
    ) -> Outcome {
        from.__expand(
            self.world,
            now,
            &mut Expansion {
                declaration: Declaration { world: self.world, bounds: self.bounds() },
                now,
                only,
                deadline,
                visit,
            },
        )
    }

    /// The steps from a state into the states that a move may enter.
    pub fn steps(&self, from: &S, now: S::Cost) -> Outcome<Vec<Step<S>>> {
        let mut steps = Vec::new();
        self.moves(from, now, None, &mut (), |state, cost, via, ()| {
            if self.admits(&state) {
                steps.push(Step { via: via(), state, cost });
            }
            Ok(())
        })?;
        Ok(steps)
    }

    /// Shows `visit` each shift, its cost and whether it may cut corners.
    #[inline]
    pub fn shifts(&self, visit: impl FnMut(Offset, S::Cost, bool) -> Outcome) -> Outcome {
        let corner = (OnGrid::<S>::OF.state)(Pos::new(0, 0));
        corner.__expand(self.world, S::Cost::ZERO_COST, &mut Listing(visit))
    }

    /// The cheapest step from one state to another. Of equally cheap ones, the first declared.
    pub fn step_between(&self, from: &S, now: S::Cost, to: &S) -> Outcome<Option<Step<S>>> {
        let mut best: Option<Step<S>> = None;
        self.moves(
            from,
            now,
            None,
            &mut (),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |state, cost, via, ()| {
                if state == *to
                    && best.as_ref().is_none_or(|best| now.prefers_step(cost, best.cost))
                {
                    best = Some(Step { via: via(), state, cost });
                }
                Ok(())
            },
        )?;
        Ok(best.filter(|step| self.admits(&step.state)))
    }

    /// The same for a caller that asks often, so that an index of a graph's arcs pays.
    pub fn look_up_step(&self, from: &S, now: S::Cost, to: &S) -> Outcome<Option<Step<S>>> {
        let known = from.__step_to(to, self.world);
        known.map_or_else(|| self.step_between(from, now, to), |step| Ok(Some(step)))
    }
}

/// These take a view by value, so that the loop that calls them need not keep its own in memory.
impl<'w, S: Moves + 'w> Declaration<'w, S, &Bounds<S>> {
    #[cold]
    fn refuse(self, state: S, cost: impl StepCost<S::Cost>, declared: &Declared) -> Outcome {
        if !self.admits(&state) {
            return Ok(());
        }
        let (range, cost_type) = (declared.range::<S::Cost>(), std::any::type_name::<S::Cost>());
        let (when, advice) = match cost.to_cost().map(S::Cost::to_key) {
            Some(key) if key <= S::Cost::MAX_KEY => (" or ", "widen its `#[step(cost = ...)]`"),
            Some(_) => (": where it is impossible, ", S::__ADVICE.impossible),
            None if S::Cost::WHOLE && format!("{cost:?}").starts_with('-') => {
                (" or, for negative costs, ", S::__ADVICE.signed)
            }
            None => ("", ""),
        };
        let reason = format!(
            "returned the cost {cost:?}, which is no `{cost_type}` in {range}; correct the move{when}{advice}"
        );
        Err(SearchError::InvalidCost { name: declared.name, reason }.into())
    }

    /// Deals with a step of a custom cost that makes its path cheaper.
    #[cold]
    fn refuse_saving(self, state: &S, [now, cost]: [S::Cost; 2], via: Via<'_, S>) -> Outcome {
        if !self.admits(state) {
            return Ok(());
        }
        let reason = format!(
            "returned the cost {cost:?}, which makes a path of cost {now:?} cheaper; \
             correct the move or `CustomCost::extend`"
        );
        Err(SearchError::InvalidCost { name: S::__name(&via()), reason }.into())
    }
}

impl<'w, S: Moves + 'w, B: Borrow<Bounds<S>>> Problem for Declaration<'w, S, B> {
    type State = S;
    type Cost = S::Cost;

    const COSTS: CostSet = CostSet::of::<S::Cost>(S::__DECLARED);

    #[inline(always)]
    fn bounds(&self) -> &Bounds<S> {
        self.bounds.borrow()
    }

    #[inline(always)]
    fn view(&self) -> impl Problem<State = S, Cost = S::Cost> {
        Declaration::<S, _> { world: self.world, bounds: self.bounds() }
    }

    #[inline(always)]
    fn number(&self, state: &S) -> Option<u64> {
        self.bounds().number_in(state, self.world)
    }

    #[inline(always)]
    fn state(&self, number: u64) -> S {
        self.bounds().state_in(number, self.world)
    }

    #[inline(always)]
    fn is_valid(&self, state: &S) -> bool {
        state.__valid(self.world)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn successors<D: Deadline>(
        &self,
        from: &S,
        now: S::Cost,
        only: Option<S::Cost>,
        deadline: &mut D,
        mut visit: impl FnMut(S, S::Cost, &mut D) -> Outcome,
    ) -> Outcome {
        // This test always passes. After it, the optimiser can drop most of those on the results.
        if const { Bounds::<S>::NUMBERED && align_of::<S>() >= 4 && size_of::<S>() <= 32 }
            && self.number(from).is_none()
        {
            return Ok(());
        }
        self.moves(
            from,
            now,
            only,
            deadline,
            #[inline(always)]
            |next, step, _, deadline| visit(next, step, deadline),
        )
    }
}

/// The sink for the moves of one state.
struct Expansion<'a, 'w, S: Moves + 'w, D, F> {
    declaration: Declaration<'w, S, &'a Bounds<S>>,
    now: S::Cost,
    only: Option<S::Cost>,
    deadline: &'a mut D,
    visit: F,
}

impl<S: Moves, D: Deadline, F> Deadline for Expansion<'_, '_, S, D, F> {
    const PEEKS: bool = D::PEEKS;

    #[inline(always)]
    fn is_timed(&self) -> bool {
        self.deadline.is_timed()
    }

    #[inline(always)]
    fn tick(&mut self) -> Outcome {
        self.deadline.tick()
    }
}

impl<S: Moves, D: Deadline, F> Sink<S> for Expansion<'_, '_, S, D, F>
where
    F: FnMut(S, S::Cost, Via<'_, S>, &mut D) -> Outcome,
{
    #[inline(always)]
    fn wants(&self, declared: &Declared) -> bool {
        self.only.is_none_or(|only| declared.allows(only.to_key()))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offer(&mut self, state: S, cost: S::Cost, via: Via<'_, S>) -> Outcome {
        if self.only.is_some_and(|only| only != cost) {
            return Ok(());
        }
        if const { S::Cost::IS_CUSTOM_COST }
            && self.now.add_cost(cost).is_some_and(|sum| sum < self.now)
        {
            return Declaration { ..self.declaration }.refuse_saving(&state, [self.now, cost], via);
        }
        (self.visit)(state, cost, via, self.deadline)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shift(
        &mut self,
        (from, by): (Pos, Offset),
        cost: S::Cost,
        declared: &Declared,
        via: Via<'_, S>,
    ) -> Outcome {
        let state = OnGrid::<S>::OF.state;
        if const { has_corners(S::__DECLARED) }
            && !declared.cuts_corners
            && !has_room(
                from,
                by,
                #[inline(always)]
                |at| self.declaration.admits(&state(at)),
            )
        {
            return Ok(());
        }
        self.offer(state(from + by), cost, via)
    }

    #[inline(always)]
    fn refuse(&self, state: S, cost: impl StepCost<S::Cost>, declared: &Declared) -> Outcome {
        Declaration { ..self.declaration }.refuse(state, cost, declared)
    }
}
