use search_core::*;

fn main() {
    let search = search_from(0).moves(|&x, go| {
        go.pay(x + 2, 3);
        go.all([x - 1, x + 1]);
    });
    println!("{:?}", search.to(5).cost());
}
