//! The way from every state to a destination.

use std::fmt::{self, Debug};

use crate::declare::{Declaration, Moves, TwoWay};
use crate::error::{SearchError, invalid};
use crate::solve::{Terms, Ways};
use crate::space::Bounds;
use crate::store::parent;

/// For every state that can reach a destination, its cost and the state to move to. Any number of
/// units can follow it. It does not borrow the world.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// let maze = Grid::parse("..#.\n....")?;
/// let (exit, unit) = (Walker(Pos::new(0, 0)), Walker(Pos::new(0, 3)));
/// let field = exit.search_in(&maze).backward().flow_field()?;
/// assert_eq!(field.cost(&unit), Some(5));
/// assert_eq!(field.next(&unit), Some(Walker(Pos::new(1, 3))));
/// assert_eq!(field.next(&exit), None);
/// assert_eq!(field.iter().count(), field.len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct FlowField<S: Moves> {
    pub(crate) bounds: Bounds<S>,
    pub(crate) ways: Ways<S>,
    /// `None` if it cannot be repaired.
    pub(crate) terms: Option<Terms<S>>,
}

impl<S: Moves> FlowField<S> {
    /// The least cost of reaching a destination, with that destination's own cost. `None` where
    /// there is no way.
    #[doc(alias = "get")]
    #[inline]
    pub fn cost(&self, state: &S) -> Option<S::Cost> {
        self.ways.costs.get(&self.bounds, state)
    }

    /// The state to move to. `None` on arrival, and where there is no way. Following it always
    /// arrives, even among free moves.
    #[inline]
    pub fn next(&self, state: &S) -> Option<S> {
        parent(&self.ways.trail, self.ways.links.get(&self.bounds, state)?).cloned()
    }

    /// How many states have a way, the destinations included.
    pub fn len(&self) -> usize {
        self.ways.len
    }

    /// Whether no state has a way.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each state that has a way, and its cost, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (S, S::Cost)> + '_ {
        self.ways.costs.iter(&self.bounds)
    }

    /// Gives the field the costs of a fresh one in a world that has changed, in time that follows
    /// the states whose way changes. It needs `#[moves(two_way)]` or `#[moves(reversible)]`.
    ///
    /// `changed` must hold both ends of every move that came, went or changed its cost. With moves
    /// of one cell, that is each edited cell and the eight around it. More does no harm, and states
    /// out of bounds are ignored. With fewer, costs and `next` may be wrong from then on.
    ///
    /// The destinations, `max_cost`, `max_states` and `max_memory` stay. Among equally cheap ways,
    /// `next` may take another than a fresh field would.
    ///
    /// ```
    /// use search_core::prelude::*;
    ///
    /// #[derive(SearchSpace, Clone, Copy, PartialEq, Eq, Hash)]
    /// #[search(world = Grid<u8>)]
    /// struct Unit(#[within(world)] Pos);
    ///
    /// #[moves(two_way)]
    /// impl Unit {
    ///     #[valid]
    ///     fn on_floor(&self, map: &Grid<u8>) -> bool {
    ///         map[self.0] != b'#'
    ///     }
    ///
    ///     #[step(cost = 1)]
    ///     fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
    ///         toward
    ///     }
    /// }
    ///
    /// let (mut map, door) = (Grid::parse("..#.\n....")?, Pos::new(0, 2));
    /// let mut field = Unit(Pos::new(0, 0)).search_in(&map).backward().flow_field()?;
    /// assert_eq!(field.cost(&Unit(Pos::new(0, 3))), Some(5));
    ///
    /// map[door] = b'.';
    /// field.repair(&map, door.sides().into_iter().chain([door]).map(Unit))?;
    /// assert_eq!(field.cost(&Unit(Pos::new(0, 3))), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::InvalidArgument`] if the world gives other bounds, and as for any search.
    /// After an error the field answers `None` everywhere, and repairing it is `InvalidArgument`.
    pub fn repair<'w>(
        &mut self,
        world: &'w S::World<'w>,
        changed: impl IntoIterator<Item = S>,
    ) -> Result<(), SearchError>
    where
        S: TwoWay + 'w,
    {
        // The field stays empty if an error or a panic cuts the work short.
        let ways = std::mem::replace(&mut self.ways, Ways::none());
        let mut terms = self.terms.take().ok_or_else(|| {
            invalid("an earlier `repair()` of this field failed; build a new `flow_field()`")
        })?;
        let problem = Declaration::new(world);
        if problem.bounds.axes() != self.bounds.axes() {
            let reason = "the world has other bounds than the field; build a new `flow_field()`";
            return Err(invalid(reason).into());
        }
        self.ways = ways.repaired(&problem, &mut terms, changed.into_iter())?;
        self.terms = Some(terms);
        Ok(())
    }
}

impl<S: Moves> Debug for FlowField<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField").field("states", &self.len()).finish_non_exhaustive()
    }
}
