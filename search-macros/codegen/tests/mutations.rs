//! The macros never panic: an editor runs them on every half-typed declaration.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use search_codegen::{Expansion, derive_search_space, moves, stray_step};

/// Deletes, inserts, replaces or swaps one token, or cuts a list short, at a random depth.
fn mutate(tokens: TokenStream, rng: &mut Rng) -> TokenStream {
    let spare = quote! {
        , ; : = < > & # . - _ 0 1.5 "text" () [] {} self Self mut fn r#fn __ _1 ß world cfg step each
    };
    let spare = rng.choice(spare.into_iter().collect::<Vec<_>>()).unwrap();
    let mut tokens: Vec<_> = tokens.into_iter().collect();
    // A group is chosen in proportion to its length, so that every token has its chance.
    let weights = tokens.iter().map(|token| token.to_string().len());
    let places: Vec<_> = weights.enumerate().flat_map(|(at, len)| vec![at; len]).collect();
    let Some(at) = rng.choice(places) else { return spare.into() };
    match (tokens[at].clone(), rng.u8(..6)) {
        (TokenTree::Group(group), _) if rng.u8(..8) > 0 => {
            tokens[at] = Group::new(group.delimiter(), mutate(group.stream(), rng)).into();
        }
        (_, 0) => drop(tokens.remove(at)),
        (_, 1) => tokens.insert(at, spare),
        (_, 2) => tokens[at] = spare,
        (_, 3) => tokens.swap(at, at.saturating_sub(1)),
        (_, 4) => tokens.truncate(at),
        (token, _) => tokens[at] = Group::new(Delimiter::None, token.into()).into(),
    }
    tokens.into_iter().collect()
}

fn survives(sound: &TokenStream, expand: impl Fn(TokenStream) -> Expansion) {
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let input = (0..rng.u8(1..4)).fold(sound.clone(), |tokens, _| mutate(tokens, &mut rng));
        let output = catch_unwind(AssertUnwindSafe(|| expand(input.clone()).into_tokens()));
        assert!(output.is_ok(), "seed {seed} panics on: {input}");
    }
}

fn block() -> TokenStream {
    quote! {
        impl<'a, T: Clone, const N: usize> Hero<'a, T, N> where T: Eq {
            const TURN: u32 = 2;

            #[valid]
            fn alive(&self, maze: &Maze<'_>) -> bool {}

            #[cfg_attr(test, cfg(unix))]
            #[step(cost = 1..=Self::TURN)]
            fn r#move(self, maze: &Maze, #[elapsed] now: u32, #[each(maze.at(self))] to: T) -> (Self, u8) {}

            /// A shift.
            #[step(cost = 0)]
            fn slide(#[each(-1..2)] by: i32) -> Offset {}
        }
    }
}

#[test]
fn the_derive_survives() {
    let state = quote! {
        #[search(world = Maze<'_, &str>, hashed, crate = ::renamed)]
        enum Hero<'a, T: Clone = u8> where T: Eq {
            Home,
            Away { #[within(world.cells)] at: Pos, r#type: &'a T },
            Lost(#[within(0..4)] [u8; 2]),
        }
    };
    survives(&state, derive_search_space);
    survives(&quote! { struct Seeker(#[within(0..9)] u8); }, derive_search_space);
}

#[test]
fn moves_survives() {
    let options = quote!(cost_type = u32, reversible, name = Turn, derive(Copy, Eq), crate = a::b);
    survives(&options, |options| moves(options, quote!(impl Hero {})));
    survives(&block(), |block| moves(quote!(), block));
}

#[test]
fn a_stray_step_survives() {
    survives(&quote! { fn walk(&self, #[each(0..4)] by: u8) -> Self {} }, stray_step);
}
