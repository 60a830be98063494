//! Ten of the contest problems as inline searches, against the same loops on the same input.

#[allow(dead_code, reason = "the declarations do not run here")]
#[path = "../contest"]
mod contest {
    pub mod blizzards;
    pub mod eight;
    pub mod flights;
    pub mod good_paths;
    pub mod labyrinth;
    pub mod monkey;
    pub mod parity;
    pub mod rotate;
    pub mod sinking;
    pub mod switches;
}

mod blizzards;
mod eight;
mod flights;
mod good_paths;
mod labyrinth;
mod monkey;
mod parity;
mod rotate;
mod sinking;
mod switches;

fn main() {
    search_benches::group!(inline:
        labyrinth, flights, switches, eight, rotate, good_paths, blizzards, sinking, parity, monkey,
    );
}
