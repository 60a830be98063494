use search_benches::Times;
use search_core::*;

use crate::contest::flights::race;

fn inline(flights: &Graph<u64>) -> Vec<u64> {
    flights.search(0).distances().unwrap().to_vec().into_iter().flatten().collect()
}

pub fn run() -> Times {
    race(|flights, _| inline(flights))
}
