//! What a picture of a grid holds, and its form as text.

use super::grid_svg::GridSvg;
use crate::cost::Cost;
use crate::world::grid::{Grid, Pos};

/// A search on a grid, as SVG or as text: walls, costs, a start, a goal and a route.
///
/// It takes positions, so it suits any state that has one. What lies off the grid is not drawn.
///
/// ```
#[doc = include_str!("../doc/walker.txt")]
/// use search_core::GridPicture;
///
/// let maze = Grid::parse("..#.\n#...")?;
/// let (start, goal) = (Walker(Pos::new(0, 0)), Walker(Pos::new(0, 3)));
/// let distances = start.search_in(&maze).distances()?;
/// let path = start.search_in(&maze).to(goal).path()?.expect("reachable");
///
/// let picture = GridPicture::new(&maze, |&cell| cell == b'#')
///     .title("Around the wall")
///     .heat_map(distances.iter().map(|(walker, cost)| (walker.0, cost)))
///     .route(path.states().map(|walker| walker.0));
/// assert_eq!(picture.to_text(), "Sv#E\n#>>^\n");
/// assert!(picture.to_svg().starts_with("<svg"));
///
/// let ends_alone = GridPicture::new(&maze, |&cell| cell == b'#').start(start.0).goal(goal.0);
/// assert_eq!(ends_alone.to_text(), "S.#E\n#...\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a picture shows nothing until it is turned into SVG or text"]
pub struct GridPicture {
    pub(super) walls: Grid<bool>,
    pub(super) costs: Option<Grid<Option<f64>>>,
    pub(super) title: String,
    start: Option<Pos>,
    goal: Option<Pos>,
    route: Vec<Pos>,
}

impl GridPicture {
    /// A picture of the walls alone.
    pub fn new<T>(grid: &Grid<T>, is_wall: impl FnMut(&T) -> bool) -> Self {
        let walls = grid.map(is_wall);
        Self {
            walls,
            costs: None,
            title: String::new(),
            start: None,
            goal: None,
            route: Vec::new(),
        }
    }

    /// Puts plain text above the SVG's grid.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = title.into();
        self
    }

    /// Colours each cell of the SVG by the least cost given for it, even a wall. Floats that are
    /// negative or not finite are ignored.
    pub fn heat_map<C: Cost>(mut self, costs: impl IntoIterator<Item = (Pos, C)>) -> Self {
        let mut least = self.walls.map(|_| None);
        for (pos, cost) in costs {
            let cost = cost.checked_cost().map(C::cost_to_f64).filter(|cost| cost.is_finite());
            if let (Some(cell), Some(cost)) = (least.get_mut(pos), cost) {
                *cell = Some(cost.min(cell.unwrap_or(cost)));
            }
        }
        self.costs = Some(least);
        self
    }

    /// Draws a route through these cells. Its ends are the start and the goal, unless those are
    /// given.
    ///
    /// A move is a step if it goes to a side, or to a corner with no wall beside it. Any other is
    /// a jump, and one that stays on its cell is not shown.
    pub fn route(mut self, cells: impl IntoIterator<Item = Pos>) -> Self {
        self.route = cells.into_iter().collect();
        self.route.dedup();
        self
    }

    /// Marks the start, even without a route.
    pub fn start(mut self, start: Pos) -> Self {
        self.start = Some(start);
        self
    }

    /// Marks the goal, even without a route.
    pub fn goal(mut self, goal: Pos) -> Self {
        self.goal = Some(goal);
        self
    }

    /// An SVG document with a legend, and a background of its own that suits light and dark pages.
    #[must_use]
    pub fn to_svg(&self) -> String {
        GridSvg::new(self).to_string()
    }

    /// A line a row, with `#` for a wall, `S` for the start and `E` for the goal. A cell of the
    /// route shows how it was last left: by a step (`^ > v < / \`) or a jump (`*`).
    #[must_use]
    pub fn to_text(&self) -> String {
        let legs = self.legs().map(|leg| (Some(leg.from), leg.sign()));
        let [start, goal] = self.ends();
        let mut signs = self.walls.map(|&wall| if wall { '#' } else { '.' });
        for (pos, sign) in legs.chain([(start, 'S'), (goal, 'E')]) {
            if let Some(cell) = pos.and_then(|pos| signs.get_mut(pos)) {
                *cell = sign;
            }
        }
        signs.rows().flat_map(|row| row.iter().chain(&['\n'])).collect()
    }

    /// The start and the goal, where they are on the grid.
    pub(super) fn ends(&self) -> [Option<Pos>; 2] {
        [self.start.or(self.route.first().copied()), self.goal.or(self.route.last().copied())]
            .map(|end| end.filter(|&pos| self.walls.get(pos).is_some()))
    }

    /// The route's moves from one cell of the grid to another.
    pub(super) fn legs(&self) -> impl Iterator<Item = RouteLeg> + '_ {
        let inside = |pair: &&[Pos]| pair.iter().all(|&pos| self.walls.get(pos).is_some());
        self.route.windows(2).filter(inside).map(|pair| {
            let (from, to) = (pair[0], pair[1]);
            let (rows, cols) = (to.row - from.row, to.col - from.col);
            let jumps = match (rows.abs(), cols.abs()) {
                (0, 1) | (1, 0) => false,
                (1, 1) => {
                    self.walls[Pos::new(from.row, to.col)] || self.walls[Pos::new(to.row, from.col)]
                }
                _ => true,
            };
            RouteLeg { from, to, rows, cols, jumps }
        })
    }
}

pub(super) struct RouteLeg {
    pub from: Pos,
    pub to: Pos,
    pub rows: i32,
    pub cols: i32,
    pub jumps: bool,
}

impl RouteLeg {
    fn sign(&self) -> char {
        match (self.rows, self.cols) {
            _ if self.jumps => '*',
            (-1, 0) => '^',
            (0, 1) => '>',
            (1, 0) => 'v',
            (0, -1) => '<',
            (1, 1) | (-1, -1) => '\\',
            _ => '/',
        }
    }
}
