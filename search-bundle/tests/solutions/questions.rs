use search_core::prelude::*;

#[derive(SearchSpace, Clone, Debug, PartialEq, Eq, Hash)]
#[search(world = Grid<u8>)]
struct Walker {
    #[within(world)]
    at: Pos,
    #[within(Permutations)]
    order: [u8; 3],
    marks: (bool, Option<Direction>),
}

#[moves(reversible)]
impl Walker {
    #[step(cost = 1..=500)]
    fn walk(&self, #[each(Direction::ALL)] toward: Direction) -> (Self, u8) {
        (Self { at: self.at + toward, ..self.clone() }, 2)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let line = Grid::parse("....")?;
    let at = |col| Walker { at: Pos::new(0, col), order: [2, 0, 1], marks: (true, None) };
    let search = || at(0).search_in(&line);
    let query = || search().to(at(3));
    print!(
        "{:?} {} {} {} {:?} {:?} {:?} {:?} {:?}",
        search().distances()?.get(&at(3)),
        search().nearest_first().last().ok_or("empty")??.1,
        search().path_tree()?.path_to(&at(3))?.ok_or("no path")?.cost(),
        query().shortest_paths()?.ok_or("no path")?.count()?,
        query().heuristic(|_| 0).cost()?,
        query().heuristic(|_| 0).iterative_deepening().cost()?,
        query().bidirectional().cost()?,
        query().path()?.ok_or("no path")?.start().at,
        search().max_states(1).distances().unwrap_err(),
    );
    Ok(())
}
