//! Typical contest problems on input of the greatest size, against a good contestant's loop.
//!
//! Reading and printing are not timed.

mod bishop;
mod blizzards;
mod breaker;
mod coupons;
mod digit_sum;
mod effort;
mod eight;
mod flights;
mod good_paths;
mod knight;
mod labyrinth;
mod messages;
mod monkey;
mod obstacles;
mod parity;
mod registers;
mod rendezvous;
mod road_tree;
mod rotate;
mod route;
mod sinking;
mod stones;
mod switches;
mod tomatoes;
mod trains;

fn main() {
    search_benches::group!(contest:
        route, rendezvous, breaker, tomatoes, bishop, stones, effort,
        messages, coupons, trains, obstacles, knight, digit_sum, registers, road_tree,
        labyrinth, flights, switches, eight, rotate, good_paths, blizzards, sinking, parity, monkey,
    );
}
