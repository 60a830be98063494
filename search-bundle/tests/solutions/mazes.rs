//! Asks questions about seeded random mazes. A test keeps one of the questions at a time.

use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Walker(#[within(world)] Pos);

#[moves(reversible)]
impl Walker {
    #[valid]
    fn is_open(&self, maze: &Grid<u8>) -> bool {
        maze[self.0] > 0
    }

    #[step(cost = 1)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

type Ask<'a> = Search<'a, 'a, Walker>;
type Answer = Result<Option<u64>, SearchError>;

fn answer(question: &str, search: Ask<'_>, goal: Walker) -> Answer {
    let guess = move |it: &Walker| it.0.manhattan(goal.0);
    match question {
        "cost" => search.to(goal).cost(),
        "path" => Ok(search.to(goal).path()?.map(|it| it.moves().count() as u64)),
        "distances" => Ok(Some(search.distances()?.iter().map(|it| it.1).sum())),
        "nearest_first" => Ok(search.nearest_first().last().transpose()?.map(|it| it.1)),
        "a_star" => Ok(search.to(goal).heuristic(guess).path()?.map(|it| it.cost())),
        "ida_star" => search.max_cost(9).to(goal).heuristic(guess).iterative_deepening().cost(),
        "bidirectional" => Ok(search.to(goal).bidirectional().path()?.map(|it| it.cost())),
        "shortest_paths" => Ok(search.to(goal).shortest_paths()?.map(|it| it.cost())),
        "count_paths" => Ok(search.to(goal).count_paths_mod(1009)?.map(|it| it.0 + it.1)),
        _ => unreachable!(),
    }
}

pub fn answers(question: &str) -> String {
    let mut seed = 1_u64;
    let mut below = |end: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % end
    };
    // The last mazes are large enough for the kernels.
    let answers = (2..30).chain([90, 120]).map(|side| {
        let maze = Grid::from_fn(side, side, |_| below(4) as u8);
        let [start, goal] = [0; 2].map(|_| Walker(Pos::from((below(side), below(side)))));
        answer(question, start.search_in(&maze), goal)
    });
    format!("{:?}", answers.collect::<Vec<_>>())
}
