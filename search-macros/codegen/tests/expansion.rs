//! What the macros generate for a first problem, kept in `seeker.expanded.txt` for readers and
//! for review. `SNAPSHOT=overwrite cargo test --package search-codegen` renews it.

use std::{env, fs};

use quote::quote;
use search_codegen::{derive_search_space, moves};

const SNAPSHOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/seeker.expanded.txt");

#[test]
fn the_expansion_matches_its_snapshot() {
    let state = quote! {
        struct Seeker {
            #[within(0..=100_000)]
            x: i32,
        }
    };
    let block = quote! {
        impl Seeker {
            #[step(cost = 1)]
            fn walk(&self) -> [Self; 2] {
                [Self { x: self.x - 1 }, Self { x: self.x + 1 }]
            }

            #[step(cost = 0)]
            fn teleport(&self) -> Self {
                Self { x: self.x * 2 }
            }
        }
    };
    let mut tokens = derive_search_space(state).into_tokens();
    tokens.extend(moves(quote!(), block).into_tokens());
    let expansion = prettyplease::unparse(&syn::parse2(tokens).unwrap());

    if env::var_os("SNAPSHOT").is_some_and(|it| it == "overwrite") {
        fs::write(SNAPSHOT, &expansion).unwrap();
    }
    assert!(
        fs::read_to_string(SNAPSHOT).unwrap().lines().eq(expansion.lines()),
        "the expansion has changed; run again with SNAPSHOT=overwrite and review the diff"
    );
}

#[test]
fn the_doc_comment_of_a_move_goes_on_its_variant() {
    let block = quote! {
        impl Seeker {
            /// One step to the right.
            #[step(cost = 1)]
            fn walk(&self) -> Self {}
        }
    };
    let generated = prettyplease::unparse(&syn::parse2(moves(quote!(), block).generated).unwrap());
    assert!(generated.contains("/// One step to the right.\n    Walk,"), "{generated}");
}

#[test]
fn the_state_gains_no_inherent_item_for_an_editor_to_offer() {
    let block = quote! {
        impl Seeker {
            #[step(cost = 1)]
            fn walk(&self, #[each([-1, 1])] by: i32) -> Self {}
        }
    };
    let generated = prettyplease::unparse(&syn::parse2(moves(quote!(), block).generated).unwrap());
    assert!(generated.contains(" for Seeker {") && !generated.contains("impl Seeker {"));
}
