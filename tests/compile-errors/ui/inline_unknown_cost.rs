use search_core::*;

fn main() {
    let search = search_from(0).moves(|&x, go| go.pay(x + 1, 1.5_f32));
    println!("{:?}", search.to(5).cost());
}
