//! Asks a game's questions about seeded random maps. A test keeps one of the questions at a time.

use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<bool>)]
struct Unit(#[within(world)] Pos);

#[moves(two_way)]
impl Unit {
    #[valid]
    fn on_floor(&self, map: &Grid<bool>) -> bool {
        map[self.0]
    }

    #[step(cost = 5)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }

    #[step(cost = 7, cut_corners = false)]
    fn slant(#[each(Offset::DIAGONAL)] by: Offset) -> Offset {
        by
    }
}

type Answer = Result<Option<u64>, SearchError>;

fn answer(question: &str, map: &Grid<bool>, [start, goal]: [Unit; 2]) -> Answer {
    let search = start.search_in(map);
    match question {
        "jump_points" => search.to(goal).cost(),
        "walk_costs" => search.to(goal).walk_costs().nth(20).transpose(),
        "regions" => {
            let regions = Search::new_in(map.positions().map(Unit), map).regions()?;
            Ok(regions.of(&goal).map(|it| (1000 * it + regions.size(it)) as u64))
        }
        "repair" => {
            let mut field = search.backward().flow_field()?;
            let (mut map, door) = (map.clone(), Pos::new(1, 1));
            map[door] = !map[door];
            field.repair(&map, (0..9).map(|at| Unit(Pos::new(at / 3, at % 3))))?;
            Ok(field.cost(&goal))
        }
        _ => unreachable!(),
    }
}

pub fn answers(question: &str) -> String {
    let mut seed = 1_u64;
    let mut below = |end: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % end
    };
    let answers = (3..30).map(|side| {
        let map = Grid::from_fn(side, side, |_| below(5) > 0);
        let ends = [0; 2].map(|_| Unit(Pos::from((below(side), below(side)))));
        answer(question, &map, ends)
    });
    format!("{:?}", answers.collect::<Vec<_>>())
}
