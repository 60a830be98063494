//! The regions of a whole map, against a flood fill over the same moves.

use search_benches::maps::{Jumper, Map, step_length};
use search_benches::{Contender, Times, race};
use search_core::Regions;
use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Map)]
struct Walker(#[within(world)] Pos);

#[moves(reversible)]
impl Walker {
    #[valid]
    fn on_floor(&self, map: &Map) -> bool {
        map[self.0]
    }

    #[step(cost = 1)]
    fn walk(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

fn flood_fill<const N: usize>(
    map: &Map,
    moves: [Offset; N],
    can_step: impl Fn(Pos, Offset) -> bool,
) -> Vec<usize> {
    let mut labels = Grid::filled(map.height(), map.width(), 0_u32);
    let (mut sizes, mut stack) = (Vec::new(), Vec::new());
    for start in map.positions() {
        if !map[start] || labels[start] != 0 {
            continue;
        }
        let (label, mut size) = (sizes.len() as u32 + 1, 0);
        labels[start] = label;
        stack.push(start);
        while let Some(at) = stack.pop() {
            size += 1;
            for by in moves {
                if labels.get(at + by) == Some(&0) && can_step(at, by) {
                    labels[at + by] = label;
                    stack.push(at + by);
                }
            }
        }
        sizes.push(size);
    }
    sizes
}

fn against<S: SearchSpace>(ours: impl Fn() -> Regions<S>, fill: impl Fn() -> Vec<usize>) -> Times {
    let sizes = |regions: Regions<S>| (0..regions.len()).map(|it| regions.size(it)).collect();
    race(&[Contender::new("declared", ours, sizes)], &[Contender::new("loop", fill, |it| it)])
}

pub fn four_ways(map: &Map) -> Times {
    against(
        || Search::new_in(map.positions().map(Walker), map).regions().unwrap(),
        || flood_fill(map, Direction::ALL.map(Direction::offset), |at, by| map[at + by]),
    )
}

pub fn eight_ways(map: &Map) -> Times {
    against(
        || Search::new_in(map.positions().map(Jumper), map).regions().unwrap(),
        || flood_fill(map, Offset::AROUND, |at, by| step_length(map, at, by).is_some()),
    )
}
