use search_core::*;

fn main() {
    let map = Grid::filled(3, 3, b'.');
    let search = search_from(0_usize).within(&map).moves(|&x, go| go.to(x + 1));
    println!("{:?}", search.to(5).cost());
}
