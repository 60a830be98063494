//! Distinct states get distinct numbers, so flat and hashed tables give the same answers.
//!
//! Each test lists the values within some bounds and a few outside. One move reaches a random
//! part of them, each at its own cost. Two states with one number would share a cost.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use fastrand::Rng;
use search_core::Distinct;
use search_core::prelude::*;

use crate::support::report::{self, FLAT, HASHED};

/// Checks a field. `$table` is the table that it should be kept in, and `hashed` after that
/// declares the state so. A hashed table tests bounds by the same numbering, so a few fields cover
/// it.
macro_rules! check {
    ($table:ident $($hashed:ident)?, $(#[$bounds:meta])? $field:ty, $inside:expr, $outside:expr) => {{
        let inside: Vec<$field> = $inside.into_iter().collect();
        let outside: Vec<$field> = $outside.into_iter().collect();
        check!(@run $table, inside, outside, $field, [$($hashed)?], $(#[$bounds])?);
    }};
    (@run $table:ident, $inside:ident, $outside:ident, $field:ty, [$($hashed:tt)?], $($bounds:tt)*) => {{
        // A wrong count of the field's values shows as a clash with its neighbours' digits.
        #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[search(world = [(Self, u64)], $($hashed)?)]
        struct State(bool, $($bounds)* $field, bool);

        #[moves]
        impl State {
            #[step(cost = ..)]
            fn jump(&self, targets: &[(Self, u64)]) -> Vec<(Self, u64)> {
                if *self == targets[0].0 { targets.to_vec() } else { Vec::new() }
            }
        }

        let states = |values: &[$field]| -> Vec<State> {
            let around = |&value| [0, 1, 2, 3].map(|bits| State(bits < 2, value, bits % 2 == 0));
            values.iter().flat_map(around).collect()
        };
        let (inside, outside) = (states(&$inside), states(&$outside));
        for seed in 0..8 {
            let reached = random_costs(&inside, seed);
            let strays = outside.iter().map(|&state| (state, 0));
            let targets: Vec<_> = reached.iter().copied().chain(strays).collect();
            let (distances, report) = report::distances(targets[0].0.search_in(&targets));
            let distances = distances.unwrap();

            let mut expected: HashMap<_, _> = reached.into_iter().collect();
            assert_eq!(report.table, $table, "seed {seed}");
            assert_eq!(distances.len(), expected.len());
            for state in inside.iter().chain(&outside) {
                assert_eq!(distances.get(state), expected.get(state).copied(), "{state:?}");
            }
            for (state, cost) in distances.iter() {
                assert_eq!(expected.remove(&state), Some(cost), "seed {seed}");
            }
            assert!(expected.is_empty(), "seed {seed}");
        }
    }};
}

/// At least half of the states, all under seed 0, with distinct costs. The first costs nothing.
fn random_costs<S: Copy>(states: &[S], seed: u64) -> Vec<(S, u64)> {
    let (mut rng, mut states) = (Rng::with_seed(seed), states.to_vec());
    rng.shuffle(&mut states);
    if seed > 0 {
        states.truncate(rng.usize(states.len() / 2..=states.len()));
    }
    states.into_iter().zip(0..).collect()
}

fn pairs<A: Copy, B: Copy>(
    firsts: impl IntoIterator<Item = A>,
    seconds: impl IntoIterator<Item = B> + Clone,
) -> impl Iterator<Item = (A, B)> {
    firsts.into_iter().flat_map(move |a| seconds.clone().into_iter().map(move |b| (a, b)))
}

fn options<T>(values: impl IntoIterator<Item = T>) -> Vec<Option<T>> {
    values.into_iter().map(Some).chain([None]).collect()
}

#[test]
fn a_hashed_state_keeps_to_its_bounds() {
    check!(HASHED hashed, #[within(-7..5)] i32, -7..5, [i32::MIN, -8, 5, i32::MAX]);
    check!(HASHED hashed, #[within(1..3)] Option<u8>, options(1..3), [Some(0), Some(3)]);
    check!(HASHED hashed, #[within(Permutations)] [u8; 2], [[0, 1], [1, 0]], [[0, 0], [1, 2]]);
}

#[test]
fn integers() {
    check!(
        FLAT,
        #[within(..)]
        i8,
        i8::MIN..=i8::MAX,
        []
    );
    check!(
        FLAT,
        #[within(250..)]
        u8,
        250..=255,
        [0, 249]
    );
    check!(
        FLAT,
        #[within(-7..5)]
        i32,
        -7..5,
        [i32::MIN, -8, 5, i32::MAX]
    );
    check!(
        FLAT,
        #[within(..i64::MIN + 3)]
        i64,
        i64::MIN..i64::MIN + 3,
        [0, i64::MAX]
    );
    check!(
        HASHED,
        #[within(..)]
        u64,
        [0, 1, 1 << 62, 1 << 63, u64::MAX],
        []
    );
}

#[test]
fn integers_of_128_bits() {
    const WORD: u128 = 1 << 64;
    check!(
        FLAT,
        #[within(-3..=3)]
        i128,
        -3..=3,
        [i128::MIN, -4, 4, 1 << 64]
    );
    check!(
        FLAT,
        #[within(WORD - 2..WORD + 2)]
        u128,
        WORD - 2..WORD + 2,
        [0, 2 * WORD]
    );
    check!(
        FLAT,
        #[within(u128::MAX - 1..)]
        u128,
        [u128::MAX - 1, u128::MAX],
        [0, WORD - 1]
    );
    check!(
        HASHED,
        #[within(0..=WORD)]
        u128,
        [0, 1, WORD],
        [WORD + 1]
    );
}

#[test]
fn characters() {
    check!(
        FLAT,
        #[within('a'..='z')]
        char,
        'a'..='z',
        ['`', '{']
    );
    check!(
        FLAT,
        #[within('\u{10FFF0}'..)]
        char,
        '\u{10FFF0}'..=char::MAX,
        ['\0']
    );
    // These bounds span the surrogates, which are not characters.
    check!(
        FLAT,
        #[within('\u{D700}'..'\u{E100}')]
        char,
        '\u{D700}'..'\u{E100}',
        ['\u{E100}']
    );
}

#[test]
fn options_arrays_and_tuples() {
    let (bools, digits) = ([false, true], options(-1..2));
    let arrays = options(pairs(digits.clone(), digits).map(<[_; 2]>::from));
    check!(FLAT, #[within(-1..2)] Option<[Option<i8>; 2]>, arrays, [Some([None, Some(2)])]);
    check!(FLAT, #[within(0..0)] Option<u8>, [None], [Some(0)]);
    check!(
        FLAT,
        #[within(0..4)]
        [u8; 0],
        [[]],
        []
    );
    check!(FLAT, Option<Option<bool>>, options(options(bools)), []);
    let tuples = pairs(Direction::ALL, options(pairs(bools, Direction::ALL)));
    check!(FLAT, (Direction, Option<(bool, Direction)>), tuples, []);
}

#[test]
fn enums_and_nested_states() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    enum Never {}

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    enum Item {
        Nothing,
        Coins(#[within(1..=3)] u8),
        Impossible(Never),
        Key {
            #[within('a'..'c')]
            door: char,
            used: bool,
        },
        Lamp,
    }

    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Hands([Item; 2]);

    let keys = pairs('a'..'c', [false, true]).map(|(door, used)| Item::Key { door, used });
    let items: Vec<_> =
        keys.chain((1..=3).map(Item::Coins)).chain([Item::Nothing, Item::Lamp]).collect();
    let strays = [Item::Coins(0), Item::Coins(4), Item::Key { door: 'c', used: false }];
    check!(FLAT, Item, items.clone(), strays);

    let hands = pairs(items.clone(), items.clone()).map(|both| Hands(both.into()));
    let strays = strays.map(|stray| (Some(Hands([Item::Lamp, stray])), Item::Nothing));
    check!(FLAT, (Option<Hands>, Item), pairs(options(hands), items), strays);
}

/// Distinct random permutations, and copies of them in which one value is repeated or too large.
fn permutations<const N: usize>() -> (Vec<[u8; N]>, Vec<[u8; N]>) {
    let mut rng = Rng::with_seed(N as u64);
    let mut values = std::array::from_fn(|at| u8::try_from(at).unwrap());
    let (mut inside, mut outside) = (Vec::new(), Vec::new());
    for _ in 0..300 {
        rng.shuffle(&mut values);
        inside.push(values);
        if let Some(at) = rng.choice(0..N) {
            let (mut broken, largest) = (values, u8::try_from(N).unwrap());
            broken[at] = if rng.bool() { rng.u8(..=largest) } else { rng.u8(..) };
            outside.extend((broken != values).then_some(broken));
        }
    }
    inside.sort_unstable();
    inside.dedup();
    (inside, outside)
}

#[test]
fn permutations_of_every_awkward_length() {
    macro_rules! lengths {
        ($table:ident: $($len:literal)*) => {$(
            let (inside, outside) = permutations::<$len>();
            check!($table, #[within(Permutations)] [u8; $len], inside, outside);
        )*};
    }
    lengths!(FLAT: 0 1 4 6);
    lengths!(HASHED: 15 16 17 21);
}

/// Every array of `K` values of a range, split into those without a repeat and the others. Among
/// the others are some with a value outside the range.
fn arrangements<const K: usize>(range: Range<u8>) -> (Vec<[u8; K]>, Vec<[u8; K]>) {
    let near = [range.start.wrapping_sub(1), range.end, range.start.wrapping_add(32), 255];
    let values: HashSet<u8> = range.clone().chain(near).collect();
    let mut arrays = vec![[0; K]];
    for at in 0..K {
        let with = |(mut array, &value): ([u8; K], _)| {
            array[at] = value;
            array
        };
        arrays = pairs(arrays, &values).map(with).collect();
    }
    arrays.sort_unstable();
    arrays.into_iter().partition(|array| {
        array.iter().filter(|it| range.contains(it)).collect::<HashSet<_>>().len() == K
    })
}

#[test]
fn distinct_values_of_every_awkward_range() {
    macro_rules! ranges {
        ($($len:literal of $range:expr),*) => {$(
            let (inside, outside) = arrangements::<$len>($range);
            check!(FLAT, #[within(Distinct($range))] [u8; $len], inside, outside);
        )*};
    }
    ranges!(0 of 7..7, 1 of 0..255, 2 of 0..16, 3 of 250..255, 4 of 3..7, 3 of 100..117);

    let (inside, outside) = arrangements::<2>(1..5);
    let (inside, outside) = (pairs(inside, 0..3), pairs(outside, 0..3));
    check!(
        FLAT,
        #[within((Distinct(1..5), 0..3))]
        ([u8; 2], u8),
        inside,
        outside
    );
}

#[test]
fn distinct_values_may_be_too_many_to_number() {
    macro_rules! lengths {
        ($($len:literal)*) => {$(
            let (inside, _) = permutations::<$len>();
            let inside: Vec<_> = inside.iter().map(|it| it.map(|value| 9 + 11 * value)).collect();
            let outside = [inside[0][0], 8, 250].map(|stray| {
                let mut broken = inside[0];
                broken[$len - 1] = stray;
                broken
            });
            check!(HASHED, #[within(Distinct(9..250))] [u8; $len], inside, outside);
        )*};
    }
    lengths!(8 16 17);

    let (inside, mut outside) = permutations::<16>();
    outside.extend([0, 1, 14, 15, 16].map(|value| [value; 16]));
    check!(
        HASHED,
        #[within(Distinct(0..16))]
        [u8; 16],
        inside,
        outside
    );
}

/// Cars that drive to any bay, in a car park whose bays come from the world.
#[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[search(world = Range<u8>)]
struct Parked<const K: usize>(#[within(Distinct(world.start..world.end))] [u8; K]);

#[moves]
impl<const K: usize> Parked<K> {
    #[step(cost = 1)]
    fn drive(mut self, #[each(0..K)] car: usize, #[each(0..40)] bay: u8) -> Self {
        self.0[car] = bay;
        self
    }
}

#[test]
fn distinct_values_are_numbered_without_gaps() {
    for bays in [0..3, 2..5, 0..4, 1..16, 5..21, 5..22, 0..30] {
        let (inside, outside) = arrangements::<3>(bays.clone());
        let axes = [Parked::<3>::__axis(0, &bays)];
        let number = |&cars| Parked(cars).__number::<()>(&axes, |_| None).ok();
        let mut numbers: Vec<_> = inside.iter().map(number).collect();
        numbers.sort_unstable();
        assert!(numbers.into_iter().eq((0..inside.len() as u64).map(Some)), "{bays:?}");
        assert!(outside.iter().all(|cars| number(cars).is_none()), "{bays:?}");
    }
}

#[test]
fn every_question_keeps_to_distinct_values() {
    for bays in [2..6, 1..17, 2..25] {
        let (inside, _) = arrangements::<3>(bays.clone());
        let (start, count) = (inside[0], inside.len());
        let distances = Parked(start).search_in(&bays).distances().unwrap();
        let mut reached: Vec<_> = distances.iter().map(|(cars, _)| cars.0).collect();
        reached.sort_unstable();
        assert_eq!(reached, inside);
        assert_eq!(Parked(start).search_in(&bays).census().unwrap().total(), count as u64);
    }
}

#[test]
fn a_start_that_is_not_distinct_is_refused_by_its_value() {
    for (cars, bays, fault) in [
        ([4, 7, 4], 2..9, "2..9, and 4 is repeated"),
        ([4, 7, 7], 2..90, "2..90, and 7 is repeated"),
        ([4, 1, 5], 2..9, "2..9, and 1 is outside"),
        ([0, 1, 3], 0..3, "0..3, and 3 is outside"),
        ([0, 1, 1], 0..2, "0..2, and 1 is repeated"),
        ([5, 6, 7], 5..5, "5..5, and 5 is outside"),
        ([5, 6, 7], Range { start: 9, end: 2 }, "9..9, and 5 is outside"),
    ] {
        let error = Parked(cars).search_in(&bays).distances().err().unwrap();
        assert!(matches!(error, SearchError::StartOutOfBounds { .. }), "{error}");
        assert!(error.to_string().contains(fault), "{error}");
    }
}

/// A census decodes each state that it expands, by constant bounds where it finds them.
#[test]
fn a_census_decodes_each_variant_by_its_own_bounds() {
    #[derive(SearchSpace, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[search(world = [Self])]
    enum Mixed {
        Pegs(#[within(1..4)] [u8; 2], #[within(-2..=2)] i32),
        Nothing,
        Bays(#[within(0..world.len() / 50)] usize, #[within(Distinct(3..7))] [u8; 2], bool),
    }

    #[moves]
    impl Mixed {
        #[step(cost = 1)]
        fn follow(&self, chain: &[Self]) -> Option<Self> {
            chain.iter().skip_while(|it| *it != self).nth(1).copied()
        }
    }

    let pegs = pairs(pairs(1..4, 1..4), -2..=2).map(|(pegs, at)| Mixed::Pegs(pegs.into(), at));
    let bays = pairs(pairs(0..2, arrangements(3..7).0), [false, true]);
    let bays = bays.map(|((floor, cars), is_open)| Mixed::Bays(floor, cars, is_open));
    let mut chain: Vec<_> = pegs.chain(bays).collect();
    Rng::with_seed(1).shuffle(&mut chain);
    let count = chain.len() + 1;
    chain.resize(100, Mixed::Nothing);

    let census = chain[0].search_in(&chain).census().unwrap();
    assert_eq!((census.layers().len(), census.farthest()), (count, &[Mixed::Nothing][..]));
}
