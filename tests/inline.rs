//! What inline searches promise beyond agreeing with a declaration.

use std::cell::Cell;
use std::fmt::Debug;
use std::time::Duration;

use search_core::inline::Go;
use search_core::{
    Algorithm, Bottleneck, Lex, SearchError, search_from, search_from_all, search_with_costs,
};

use crate::support::{assert_mentions, brief, fails};

/// The cost of two moves that each pay this.
macro_rules! twice {
    ($paid:expr) => {
        search_from(0).within(0..3).moves(|&x, go| go.pay(x + 1, $paid)).to(2).cost()
    };
}

#[track_caller]
fn assert_advises<T: Debug>(answer: Result<T, SearchError>, variant: &str, parts: &[&str]) {
    let error = answer.unwrap_err();
    assert_mentions(&error, parts);
    let message = error.to_string();
    for word in ["#[", "cost_type", "cost =", "`None`", "inline::"] {
        assert!(!message.contains(word), "{message}");
    }
    assert_eq!(brief::<()>(Err(error)), fails(variant));
}

#[test]
fn the_type_that_is_paid_picks_the_algorithm() {
    macro_rules! assert_picks {
        ($algorithm:ident: $($paid:expr),*) => {$(
            let search = search_from(0).moves(|&x, go| go.pay(x + 1, $paid));
            assert_eq!(search.algorithm(), Algorithm::$algorithm, stringify!($paid));
        )*};
    }
    assert_eq!(search_from(0).moves(|&x, go| go.to(x + 1)).algorithm(), Algorithm::Bfs);
    assert_eq!(search_from(0).moves(|&x, go| go.all([x + 1])).algorithm(), Algorithm::Bfs);
    assert_picks!(ZeroOneBfs: true);
    assert_picks!(Dijkstra: 1, 1_u8, 1_u16, 1_u32, 1_u64, 1_u128, 1_usize);
    assert_picks!(Dijkstra: 1.0, Bottleneck(1_u8), Lex(1_u32, 1_i64));
    assert_picks!(BellmanFord: 1_i64);
}

#[test]
fn bare_literals_need_no_annotations() -> Result<(), SearchError> {
    let (n, tolls) = (9_usize, [1_u32; 9]);
    let cost = twice!(1)?;
    assert_eq!(cost, Some(2));
    assert_eq!(cost.unwrap() + 1, 3);

    let search = search_with_costs([(0, 3)]).within(0..n).moves(|&x, go| go.pay(x + 1, 2));
    let distances = search.max_cost(9).distances()?;
    assert_eq!((distances.get(&3), distances.get(&4)), (Some(9), None));

    // The literal takes the type of a cost that comes after it.
    let search = search_from(0).within(0..n).moves(|&x, go| {
        go.pay(x + 2, 0);
        go.pay(x + 1, tolls[x]);
    });
    assert_eq!(search.to(5).cost()?, Some(1));

    let search = search_from(0).moves(|&x, go| go.pay(x + 1, 5 - go.elapsed() % 3));
    assert_eq!(search.to(3).cost()?, Some(11));
    Ok(())
}

#[test]
fn a_cost_that_cannot_be_paid_is_invalid() {
    assert_advises(twice!(-2), "InvalidCost", &["go.pay", "-2", "pay an `i64`"]);
    assert_advises(twice!(u128::MAX), "InvalidCost", &["go.pay"]);
    for cost in [-0.5, f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        assert_advises(twice!(cost), "InvalidCost", &["go.pay", &format!("{cost:?}")]);
    }
    assert_advises(twice!(Lex(0_u32, -7_i64)), "InvalidCost", &["go.pay"]);
}

#[test]
fn a_valid_move_does_not_hide_an_invalid_one() {
    let search = search_from(0).within(0..3).moves(|&x, go| {
        go.pay(x + 1, -1);
        go.pay(x + 2, 1);
    });
    assert_eq!(brief(search.to(2).cost()), fails("InvalidCost"));
}

#[test]
fn sums_overflow_only_the_cost_type() {
    assert_eq!(twice!(i32::MAX), Ok(Some((1 << 32) - 2)));
    assert_advises(twice!(1_u64 << 63), "CostOverflow", &[]);
}

#[test]
fn errors_advise_in_the_words_of_an_inline_search() {
    let from = |start| search_from(start).within(0..9).moves(|&x, go| go.pay((x + 1) % 3, -1_i64));
    assert_advises(from(10).to(0).cost(), "StartOutOfBounds", &["10", "widen the bounds"]);
    assert_advises(from(0).max_cost(3).to(1).cost(), "InvalidArgument", &["pay a `u64`"]);
    assert_advises(from(0).to(1).heuristic(|_| 0).cost(), "InvalidArgument", &["pay a `u64`"]);
    assert_advises(from(0).to(1).cost(), "NegativeCycle", &[]);
    assert_advises(from(0).max_states(1).to(1).cost(), "StateLimit", &[]);
    assert_advises(from(0).max_memory(1).to(1).cost(), "MemoryLimit", &[]);

    let pair = search_from((1, 'z')).within((0..9, 'a'..='c')).moves(|&it, go| go.to(it));
    assert_advises(pair.to((1, 'a')).cost(), "StartOutOfBounds", &["`1`", "'z'"]);
}

#[test]
fn a_path_that_cannot_be_replayed_is_an_error() {
    let is_spent = Cell::new(false);
    let search = search_from(0).moves(|&x, go| go.all((!is_spent.replace(true)).then_some(x + 1)));
    assert_advises(search.to(1).path(), "InconsistentMoves", &[]);
}

#[test]
fn limits_end_an_endless_list_of_moves() {
    let search = search_from(0_u64).valid(|&x| x != 1).moves(|&x, go| match x {
        0 => go.all(std::iter::repeat(1)),
        _ => go.all(2..),
    });
    let soon = Duration::from_millis(5);
    assert_advises(search.timeout(soon).to(9).cost(), "TimedOut", &[]);

    let search = search_from(0_u64).moves(|_, go| go.all(2..));
    assert_advises(search.max_memory(1 << 16).to(1).cost(), "MemoryLimit", &[]);
}

#[test]
fn a_function_may_make_the_moves() {
    fn append(word: &str, letter: char, go: &mut Go<String, bool>) {
        go.pay(format!("{word}{letter}"), letter == 'b');
    }
    let start = search_from(String::new()).valid(|word| word.len() < 4);
    let search = start.moves(|word, go| "ab".chars().for_each(|it| append(word, it, go)));
    let path = search.to("bab".into()).path().unwrap().unwrap();
    assert_eq!(path.cost(), 2);
    assert_eq!(path.into_states(), ["", "b", "ba", "bab"]);
}

#[test]
fn the_public_types_are_debug_clone_send_and_sync() -> Result<(), SearchError> {
    fn copy<T: Debug + Clone + Send + Sync>(value: &T, shown: &str) -> T {
        assert_mentions(&format!("{value:?}"), &[shown]);
        value.clone()
    }
    let start = copy(&search_from_all([7]).within(0..9).valid(|&x| x > 0), "[7]");
    let search = start.moves(|&x, go| {
        assert_mentions(&format!("{go:?}"), &["Go"]);
        go.to(x + 1);
    });
    let search = || copy(&search, "Bfs");
    assert_eq!(copy(&search().to(8), "Query").cost()?, Some(1));
    assert_eq!(copy(&search().until(|&x| x > 7).heuristic(|_| 0), "Query").cost()?, Some(1));
    assert_eq!(copy(&search().distances()?, "8: 1").get(&8), Some(1));
    let tree = copy(&search().path_tree()?, "PathTree");
    assert_eq!(copy(&tree.path_to(&8)?.unwrap(), "[7, 8]").len(), 1);
    Ok(())
}
