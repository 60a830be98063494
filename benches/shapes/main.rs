//! Two kinds of contest problem, against a good contestant's loop: a grid position with more
//! fields, and counting the cheapest paths.

mod flight_counts;
mod hop_counts;
mod keys;
mod maze_counts;
mod robot;
mod twins;
mod ways;

fn main() {
    search_benches::group!(fields: keys, robot, twins);
    search_benches::group!(counting: ways, maze_counts, flight_counts, hop_counts);
}
