//! Advent of Code 2021/23: the least energy that sorts 16 amphipods. The state is a hashed array.

use std::hint::black_box;

use search_benches::{Times, against_pathfinding};
use search_core::prelude::*;

const HALL: usize = 11;
const DEPTH: usize = 4;
const STOPS: [usize; 7] = [0, 1, 3, 5, 7, 9, 10];

/// The hall, then each room from its door down.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Burrow([u8; HALL + 4 * DEPTH]);

#[moves(cost_type = u32)]
impl Burrow {
    #[step(cost = 1..)]
    fn leave(&self, #[each(0..4)] room: usize, #[each(STOPS)] stop: usize) -> Option<(Self, u32)> {
        if self.0[stop] != b'.' || self.is_tidy(room) {
            return None;
        }
        let depth = self.room(room).iter().position(|&it| it != b'.')?;
        self.swap(stop, room, depth)
    }

    #[step(cost = 1..)]
    fn enter(&self, #[each(STOPS)] stop: usize) -> Option<(Self, u32)> {
        let room = usize::from(self.0[stop].checked_sub(b'A')?);
        if !self.is_tidy(room) {
            return None;
        }
        let depth = self.room(room).iter().rposition(|&it| it == b'.')?;
        self.swap(stop, room, depth)
    }

    fn room(&self, room: usize) -> &[u8] {
        &self.0[HALL + room * DEPTH..][..DEPTH]
    }

    fn is_tidy(&self, room: usize) -> bool {
        self.room(room).iter().all(|&it| it == b'.' || it == b'A' + room as u8)
    }

    /// Moves an amphipod either way between the hall and a room, if nobody is in between.
    fn swap(&self, stop: usize, room: usize, depth: usize) -> Option<(Self, u32)> {
        let (door, cell) = (2 + 2 * room, HALL + room * DEPTH + depth);
        if (stop.min(door) + 1..stop.max(door)).any(|at| self.0[at] != b'.') {
            return None;
        }
        let kind = self.0[stop].max(self.0[cell]) - b'A';
        let mut next = *self;
        next.0.swap(stop, cell);
        Some((next, (stop.abs_diff(door) + depth + 1) as u32 * 10_u32.pow(kind.into())))
    }
}

const SORTED: Burrow = Burrow(*b"...........AAAABBBBCCCCDDDD");

fn declared(start: Burrow) -> Option<u32> {
    Some(black_box(start.search().to(SORTED).path().unwrap()?).cost())
}

fn theirs(start: Burrow) -> Option<u32> {
    let moves = |&it: &Burrow| {
        let leave = move |room| STOPS.into_iter().filter_map(move |stop| it.leave(room, stop));
        (0..4).flat_map(leave).chain(STOPS.into_iter().filter_map(move |stop| it.enter(stop)))
    };
    Some(black_box(pathfinding::prelude::dijkstra(&start, moves, |&it| it == SORTED)?).1)
}

pub fn run() -> Times {
    let start = Burrow(*b"...........DDDCACBABBADCACB");
    against_pathfinding(|| declared(black_box(start)), || theirs(black_box(start)))
}
