//! One list of states in order of cost: the queue of BFS, of 0-1 BFS and of the cursors.
//!
//! Those engines apply the moves of one cost at a time, in an [`Order`] that reaches every state
//! first at its least cost. So a state is listed once, and no entry is ever stale.
//!
//! A flood runs in short [`Wave`]s. Whatever is rare happens here between them: checking limits,
//! changing the kind of table, and dropping finished states.

mod board;
mod list;
mod stencil;
mod wave;

use board::Board;
use list::{Listed, Shifts};
pub(crate) use wave::{Flow, Front, Order};
use wave::{Overflowing, Stop, Tide, Wave};

use super::{Context, Hit, Link, Trail};
use crate::cost::Key;
use crate::error::Outcome;
use crate::limits::bytes;
use crate::moves::{Moves, Problem, costs};
use crate::space::Bounds;
use crate::table::{Cells, Keep, Table};

/// The fewest finished states that are worth moving the list for.
const LEAST_RELEASE: usize = 2048;
/// The length of a wave while a faster kind of table may soon be due.
const SHORT_WAVE: usize = 64;

pub(crate) struct Flood<S: Moves, K> {
    pub table: Table<S, K>,
    pub tide: Tide<S>,
    states: Vec<S>,
    /// The first state that no goal has seen.
    unseen: usize,
    /// Takes over the list from `states` when a search by shifts has grown large.
    board: Option<Board<S>>,
    /// Whether that is yet to be tried.
    board_ahead: bool,
}

impl<S: Moves, K: Keep> Flood<S, K> {
    pub fn new(cx: &mut Context<'_, '_, S>, starts: Vec<S>, mut trail: Trail<S>) -> Outcome<Self> {
        let mut table = Table::new(&cx.problem.bounds, &mut cx.budget);
        let mut states = Vec::with_capacity(64);
        for start in starts {
            if table.insert(&start, 0, |_| true, &mut cx.budget)? {
                cx.budget.discover(1)?;
                trail.add(&start, Trail::<S>::ROOT)?;
                states.push(start);
            }
        }
        let tide = Tide { trail, released: 0, cost: 0, pause: 0, ceiling: 0 };
        Ok(Self { table, tide, states, unseen: 0, board: None, board_ahead: true })
    }

    /// Settles states until `goal` accepts one. The next call goes on from there.
    #[inline]
    pub fn run<const TRAIL: bool>(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        order: &mut impl Order,
        goal: &mut impl FnMut(&S) -> bool,
    ) -> Outcome<Option<Hit<S>>> {
        let waiting = (self.unseen..self.len()).find(|&index| goal(&self.state(index)));
        let found = match waiting {
            Some(index) => Some(index),
            None => self.waves::<TRAIL>(cx, order, goal)?,
        };
        self.unseen = found.map_or(self.len(), |index| index + 1);
        Ok(found.map(|index| Hit {
            state: self.state(index),
            cost: self.tide.cost,
            link: (self.tide.released + index) as Link,
        }))
    }

    fn waves<const TRAIL: bool>(
        &mut self,
        cx: &mut Context<'_, '_, S>,
        order: &mut impl Order,
        goal: &mut impl FnMut(&S) -> bool,
    ) -> Outcome<Option<usize>> {
        // Whether the next cost outgrows the cells. They widen only if some state does have it.
        let mut cramped = false;
        loop {
            self.release(order);
            if const { costs::<S>().shifts } && self.board_ahead && self.table.is_filling() {
                self.board_ahead = false;
                self.board = Board::take_over(cx, &mut self.table, &self.states, self.tide.cost)?;
            }

            let short = Bounds::<S>::NUMBERED && self.board().is_none() && !self.table.is_flat();
            let fuel = if short { cx.budget.fuel().min(SHORT_WAVE) } else { cx.budget.fuel() };
            let listed = self.len();
            let pause = listed + cx.budget.states_left().min(fuel as u64 - 1) as usize + 1;
            self.tide.pause = pause;
            let most = if cramped { Key::MAX } else { self.table.most() };
            self.tide.ceiling = most.min(cx.budget.max_cost.unwrap_or(Key::MAX));
            let flow = self.wave::<TRAIL>(cx, order, goal, std::mem::take(&mut cramped));
            let (expanded, found) = (pause - self.tide.pause, self.len() - listed);
            cx.budget.discover(found)?;
            cx.budget.spend::<S::Cost>(expanded + found, self.tide.cost, || {
                self.bytes() + order.bytes()
            })?;

            // The cheapest moves go first, so once one is too dear all the rest are.
            match flow {
                Err(Stop::Paused) => {}
                Err(Stop::Goal(index)) => return Ok(Some(index)),
                Err(Stop::Fault(fault)) => return Err(fault),
                Err(Stop::Above(cost)) if cx.budget.affords(cost) => cramped = true,
                Err(Stop::Overflow) if cx.budget.max_cost.is_none() => {
                    return match order.run::<S>(&mut Overflowing { flood: self, cx }) {
                        Err(Stop::Fault(fault)) => Err(fault),
                        _ => Ok(None),
                    };
                }
                Ok(()) | Err(Stop::Above(_) | Stop::Overflow) => return Ok(None),
            }
        }
    }

    /// Runs the fastest loop that the table allows.
    fn wave<const TRAIL: bool>(
        &mut self,
        Context { problem, budget }: &mut Context<'_, '_, S>,
        order: &mut impl Order,
        goal: &mut impl FnMut(&S) -> bool,
        cramped: bool,
    ) -> Flow {
        let Self { table, tide, states, board, .. } = self;
        match board {
            Some(board) if const { costs::<S>().shifts } => {
                let list = Shifts { board, table, budget };
                return order.run::<S>(&mut Wave::<_, _, _, TRAIL> { list, tide, goal });
            }
            _ => {}
        }
        if Bounds::<S>::NUMBERED && !cramped {
            match table.cells() {
                (cells, 1) => {
                    return flat::<S, K, 1, TRAIL>(problem, cells, states, tide, order, goal);
                }
                (cells, 2) if K::VALUES => {
                    return flat::<S, K, 2, TRAIL>(problem, cells, states, tide, order, goal);
                }
                (cells, 4) if K::VALUES => {
                    return flat::<S, K, 4, TRAIL>(problem, cells, states, tide, order, goal);
                }
                _ => {}
            }
        }
        let list = Listed {
            problem,
            states,
            table: (table, budget),
            results: &mut Vec::new(),
            eager: K::VALUES,
        };
        order.run::<S>(&mut Wave::<_, _, _, TRAIL> { list, tide, goal })
    }

    #[inline(always)]
    fn board(&self) -> Option<&Board<S>> {
        if const { costs::<S>().shifts } { self.board.as_ref() } else { None }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.board().map_or(self.states.len(), Board::len)
    }

    #[inline(always)]
    fn state(&self, index: usize) -> S {
        self.board().map_or_else(|| self.states[index].clone(), |board| board.state(index))
    }

    /// Whether a move into `state` would list it.
    fn is_new(&self, problem: &Problem<'_, S>, state: &S) -> bool {
        let unreached = || self.table.get(state).is_none() && problem.admits(state);
        self.board().map_or_else(unreached, |board| board.is_open(state))
    }

    /// Drops the states that `order` is done with, once they are half of the list.
    fn release(&mut self, order: &mut impl Order) {
        let finished = order.finished();
        if finished >= LEAST_RELEASE && 2 * finished >= self.len() {
            match &mut self.board {
                Some(board) => board.release(finished),
                None => drop(self.states.drain(..finished)),
            }
            order.release(finished);
            self.tide.released += finished;
        }
    }

    fn bytes(&self) -> usize {
        bytes(&self.states) + self.board().map_or(0, Board::list_bytes) + self.tide.trail.bytes()
    }
}

/// As parameters of their own, the cells, the bounds and the list are known not to overlap, so a
/// write to a cell forces nothing out of the registers.
#[inline(never)]
fn flat<S: Moves, K: Keep, const WIDTH: usize, const TRAIL: bool>(
    problem: &Problem<'_, S>,
    cells: &mut [u8],
    states: &mut Vec<S>,
    tide: &mut Tide<S>,
    order: &mut impl Order,
    goal: &mut impl FnMut(&S) -> bool,
) -> Flow {
    let list = Listed {
        problem,
        states,
        table: Cells::<WIDTH>::new(cells),
        results: &mut Vec::new(),
        eager: K::VALUES,
    };
    order.run::<S>(&mut Wave::<_, _, _, TRAIL> { list, tide, goal })
}
