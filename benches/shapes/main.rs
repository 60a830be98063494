//! Kinds of contest problem, against a good contestant's loop: a grid position with more fields,
//! large sparse graphs, few states with many moves, turns that cost, and counting cheapest paths.

mod basilisk;
mod commute;
mod flight_counts;
mod hampers;
mod hop_counts;
mod keys;
mod maze_counts;
mod medicines;
mod mirrors;
mod porter;
mod robot;
mod sword;
mod tolls;
mod treasure;
mod twins;
mod ways;

fn main() {
    search_benches::group!(fields: keys, robot, twins, sword, porter);
    search_benches::group!(sparse: commute, treasure, tolls);
    search_benches::group!(many_moves: medicines, hampers);
    search_benches::group!(headings: mirrors, basilisk);
    search_benches::group!(counting: ways, maze_counts, flight_counts, hop_counts);
}
