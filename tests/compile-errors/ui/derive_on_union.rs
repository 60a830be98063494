use search_core::prelude::*;

#[derive(SearchSpace)]
union Bits {
    whole: u32,
    float: f32,
}

fn main() {}
