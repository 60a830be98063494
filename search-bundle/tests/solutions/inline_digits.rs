//! AtCoder ABC077 D: the least sum of the digits of a positive multiple of K.

use search_core::{inline, search_with_costs};

fn append(rest: u32, k: u32, go: &mut inline::Go<u32, u32>) {
    (0..10).for_each(|digit| go.pay((rest * 10 + digit) % k, digit));
}

fn main() {
    let k: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    let starts = (1..10).map(|digit| (digit % k, u64::from(digit)));
    let search = search_with_costs(starts).within(0..k).moves(|&rest, go| append(rest, k, go));
    println!("{}", search.to(0).cost().unwrap().unwrap());
}
