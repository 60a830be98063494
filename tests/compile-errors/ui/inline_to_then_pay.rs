use search_core::*;

fn main() {
    let search = search_from(0).moves(|&x, go| {
        go.to(x + 1);
        go.pay(x + 2, 3_u64);
    });
    println!("{:?}", search.to(5).cost());
}
