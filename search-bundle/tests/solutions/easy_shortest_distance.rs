//! Baekjoon 14940: how far each cell of a map is from its goal.

use std::fmt::Write;

use search_core::prelude::*;

#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Walker(#[within(world)] Pos);

#[moves]
impl Walker {
    #[valid]
    fn on_land(&self, map: &Grid<u8>) -> bool {
        map[self.0] != b'0'
    }

    #[step(cost = 1)]
    fn step(#[each(Direction::ALL)] toward: Direction) -> Direction {
        toward
    }
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows = input.lines().skip(1).map(|row| row.bytes().step_by(2).collect());
    let map = Grid::from_rows(rows.collect()).unwrap();
    let distances = Walker(map.find(&b'2').unwrap()).search_in(&map).distances().unwrap();

    let mut output = String::new();
    for pos in map.positions() {
        let end = if pos.col as usize + 1 == map.width() { '\n' } else { ' ' };
        let unreached = if map[pos] == b'0' { 0 } else { -1 };
        let distance = distances.get(&Walker(pos)).map_or(unreached, |it| it as i64);
        write!(output, "{distance}{end}").unwrap();
    }
    print!("{output}");
}
