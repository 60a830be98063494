//! Edge lists, costs other than plain sums, starts with costs, and paths in order of cost.

mod edge_list;
mod grid_costs;
mod guards;
mod negative;
mod ranked;

fn main() {
    search_benches::run_group(
        "recipes",
        &[
            ("edge_list", edge_list::run),
            ("negative", || negative::run(false)),
            ("negative_cycle", || negative::run(true)),
            ("needless_sign", negative::needless_sign),
            ("bottleneck", grid_costs::bottleneck),
            ("lex", grid_costs::lex),
            ("guards", guards::run),
            ("walks", ranked::walks),
            ("walk_costs", ranked::walk_costs),
            ("simple_paths", ranked::simple_paths),
        ],
    );
}
