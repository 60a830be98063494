use search_core::*;

fn main() {
    let map = Grid::filled(3, 3, b'.');
    let search = search_from((Pos::new(0, 0), 3_u8))
        .within(&map)
        .moves(|&(at, k), go| go.all(at.sides().map(|to| (to, k))));
    println!("{:?}", search.until(|it| it.0 == map.last_pos()).cost());
}
