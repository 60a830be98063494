//! Typical contest problems on input of the greatest size, against a good contestant's loop.
//!
//! Reading and printing are not timed.

mod bishop;
mod breaker;
mod coupons;
mod digit_sum;
mod effort;
mod knight;
mod messages;
mod obstacles;
mod registers;
mod rendezvous;
mod road_tree;
mod route;
mod stones;
mod tomatoes;
mod trains;

fn main() {
    search_benches::group!(contest:
        route, rendezvous, breaker, tomatoes, bishop, stones, effort,
        messages, coupons, trains, obstacles, knight, digit_sum, registers, road_tree,
    );
}
