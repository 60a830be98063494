//! A map of eight ways, as a problem whose moves lead from one jump point to the next.
//!
//! Of the equally cheap paths across open ground, only the one that takes its diagonal steps first
//! is followed. That path turns only beside the corner of a wall, so the cells between such corners
//! are scanned and never queued (Harabor and Grastien, 2011).

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use crate::cost::CostSet;
use crate::engine::Visitor;
use crate::error::Outcome;
use crate::problem::{Deadline, Problem};
use crate::space::{Axis, Blame, Bounds, Digits, Extent, Field, Fresh, SearchSpace};
use crate::strategy::scan_length;
use crate::world::grid::{Direction, Offset, Pos};

/// A cell where a path may turn, or where a long scan was cut short.
#[derive(Clone, Copy)]
pub(super) struct JumpPoint {
    pub at: Pos,
    /// The ways on from here: a bit for each direction, and four bits higher, one for the diagonal
    /// between that direction and the one to its right. They are no part of the state's identity.
    ways: u8,
}

impl JumpPoint {
    pub fn start(at: Pos) -> Self {
        Self { at, ways: u8::MAX }
    }
}

const fn straight(way: Direction) -> u8 {
    1 << way as u8
}

const fn slanting(way: Direction) -> u8 {
    16 << way as u8
}

/// Where a trip leads, and what its steps cost.
#[derive(Clone, Copy)]
pub(super) struct Trip {
    pub goal: Pos,
    pub side: f64,
    pub diagonal: f64,
}

impl Trip {
    /// The cost of the way to the goal if there were no walls.
    #[inline(always)]
    pub fn estimate_from(&self, at: Pos) -> f64 {
        let (rows, cols) = (at.row.abs_diff(self.goal.row), at.col.abs_diff(self.goal.col));
        f64::from(rows.abs_diff(cols)) * self.side + f64::from(rows.min(cols)) * self.diagonal
    }
}

impl Visitor<JumpPoint, f64> for Trip {
    #[inline(always)]
    fn is_goal(&mut self, point: &JumpPoint, _: f64) -> bool {
        point.at == self.goal
    }

    #[inline(always)]
    fn estimate(&mut self, point: &JumpPoint) -> f64 {
        self.estimate_from(point.at)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Scans<'a, F> {
    /// Whether a move may enter a cell.
    pub is_open: F,
    pub bounds: &'a Bounds<JumpPoint>,
    pub trip: Trip,
    /// The least estimate of a start, and the greatest total that is worth following.
    pub least: f64,
    pub most: f64,
    pub expansions: &'a Cell<u32>,
}

impl<F: Fn(Pos) -> bool> Scans<'_, F> {
    /// The next jump point in a straight line, and the steps to it. It is at most `length` away.
    #[inline(always)]
    fn scan(&self, mut at: Pos, way: Direction, length: u32) -> Option<(JumpPoint, u32)> {
        let [ahead, left, right] = [way.offset(), way.left().offset(), way.right().offset()];
        let Offset { rows, cols } = self.trip.goal - at;
        let (along, across) = if ahead.rows == 0 { (cols, rows) } else { (rows, cols) };
        let to_goal = along * (ahead.rows + ahead.cols);
        let length = if across == 0 && to_goal > 0 { length.min(to_goal as u32) } else { length };

        let (mut steps, mut was_open) =
            (0, [(self.is_open)(at + left), (self.is_open)(at + right)]);
        loop {
            (at, steps) = (step(at, ahead), steps + 1);
            if !(self.is_open)(at) {
                return None;
            }
            let is_open = [(self.is_open)(step(at, left)), (self.is_open)(step(at, right))];
            // Behind the corner of a wall lie cells that no path reaches as cheaply without turning.
            let turns = [is_open[0] & !was_open[0], is_open[1] & !was_open[1]];
            if turns[0] | turns[1] | (steps == length) {
                let to_left = u8::from(turns[0]) * (straight(way.left()) | slanting(way.left()));
                let to_right = u8::from(turns[1]) * (straight(way.right()) | slanting(way));
                return Some((JumpPoint { at, ways: straight(way) | to_left | to_right }, steps));
            }
            was_open = is_open;
        }
    }

    /// Follows one direction from a jump point, and the diagonal to its right, if it has those ways.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow<D: Deadline>(
        &self,
        (from, way): (&JumpPoint, Direction),
        length: u32,
        deadline: &mut D,
        visit: &mut impl FnMut(JumpPoint, f64, &mut D) -> Outcome,
    ) -> Outcome {
        let Trip { goal, side, diagonal } = self.trip;
        if from.ways & straight(way) != 0 {
            if let Some((point, steps)) = self.scan(from.at, way, length) {
                visit(point, f64::from(steps) * side, deadline)?;
            }
        }
        if from.ways & slanting(way) == 0 {
            return Ok(());
        }
        let (right, mut at, mut cost) = (way.right(), from.at, 0.0);
        let farthest = self.trip.estimate_from(at) + f64::from(length) * side;
        for steps in 1.. {
            let corners = [step(at, way.offset()), step(at, right.offset())];
            (at, cost) = (step(corners[0], right.offset()), cost + diagonal);
            if !((self.is_open)(corners[0]) & (self.is_open)(corners[1]) & (self.is_open)(at)) {
                break;
            }
            if steps == length || at == goal || cost + self.trip.estimate_from(at) > farthest {
                let ways = straight(way) | straight(right) | slanting(way);
                return visit(JumpPoint { at, ways }, cost, deadline);
            }
            if let Some((point, steps)) = self.scan(at, way, length) {
                visit(point, cost + f64::from(steps) * side, deadline)?;
            }
            if let Some((point, steps)) = self.scan(at, right, length) {
                visit(point, cost + f64::from(steps) * side, deadline)?;
            }
            deadline.tick()?;
        }
        Ok(())
    }
}

/// The cell beside one of the grid, which never overflows.
#[inline(always)]
fn step(at: Pos, by: Offset) -> Pos {
    Pos::new(at.row.wrapping_add(by.rows), at.col.wrapping_add(by.cols))
}

impl<F: Fn(Pos) -> bool + Copy> Problem for Scans<'_, F> {
    type State = JumpPoint;
    type Cost = f64;

    const COSTS: CostSet = CostSet::any::<f64>();

    #[inline(always)]
    fn bounds(&self) -> &Bounds<JumpPoint> {
        self.bounds
    }

    #[inline(always)]
    fn view(&self) -> impl Problem<State = JumpPoint, Cost = f64> {
        *self
    }

    #[inline(always)]
    fn is_valid(&self, _: &JumpPoint) -> bool {
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn successors<D: Deadline>(
        &self,
        from: &JumpPoint,
        now: f64,
        _: Option<f64>,
        deadline: &mut D,
        mut visit: impl FnMut(JumpPoint, f64, &mut D) -> Outcome,
    ) -> Outcome {
        let total = now + self.trip.estimate_from(from.at);
        if total > self.most {
            return Ok(());
        }
        let expansions = self.expansions.replace(self.expansions.get().saturating_add(1));
        let length = scan_length((total - self.least) / self.trip.side, expansions);
        // Each direction is a constant in its own copy of the scans.
        self.follow((from, Direction::Up), length, deadline, &mut visit)?;
        self.follow((from, Direction::Right), length, deadline, &mut visit)?;
        self.follow((from, Direction::Down), length, deadline, &mut visit)?;
        self.follow((from, Direction::Left), length, deadline, &mut visit)
    }
}

impl Eq for JumpPoint {}

impl PartialEq for JumpPoint {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Hash for JumpPoint {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.at.hash(hasher);
    }
}

/// Its world is the axis of the grid.
impl SearchSpace for JumpPoint {
    type World<'w> = Axis;
    type __Axes = [Axis; 1];

    const __EXTENT: Extent = Extent::Numbered;
    const __VARIANTS: &'static [usize] = &[1];
    const __PLAIN: &'static [[bool; 2]] = &[[false; 2]];

    fn __axis<'w>(_: usize, axis: &Axis) -> Axis
    where
        Self: 'w,
    {
        axis.clone()
    }

    #[inline(always)]
    fn __number<B: Blame>(&self, axes: &[Axis], _: impl Fresh) -> Result<u64, B> {
        self.at.number(&axes[0])
    }

    fn __decode(digits: &mut Digits<'_>, _: impl Fresh) -> Self {
        Self::start(digits.pop())
    }
}
