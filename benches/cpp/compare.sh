#!/usr/bin/env bash
# Times the two grid examples against the usual C++ solutions, as whole programs on 1000x1000
# input. Needs g++ and hyperfine. Arguments are passed on to hyperfine.
set -euo pipefail
cd "$(dirname "$0")/../.."

target=${CARGO_TARGET_DIR:-target}
scratch=$target/cpp
mkdir -p "$scratch"

# generate EXAMPLE PERCENT_OF_WALLS
# The corners are kept clear, so that no search ends at once. The generator is Park and Miller's,
# because each awk has a `rand` of its own.
generate() {
    awk -v example="$1" -v walls="$2" 'BEGIN {
        side = 1000; seed = 176; maze = example == "wizard_in_maze"
        print side, side
        if (maze) print "1 1\n" side, side
        for (row = 1; row <= side; row++) for (col = 1; col <= side; col++) {
            seed = seed * 48271 % 2147483647
            wall = seed % 100 < walls && row + col > 10 && row + col < 2 * side - 10
            if (maze) printf "%s", wall ? "#" : "."
            else printf "%s%d", (col > 1 ? " " : ""), (row + col == 2 ? 2 : !wall)
            if (col == side) print ""
        }
    }'
}

for workload in wizard_in_maze:30 wizard_in_maze:55 easy_shortest_distance:25; do
    example=${workload%:*} walls=${workload#*:}
    rust=$target/release/examples/$example cpp=$scratch/$example input=$scratch/$example-$walls.in

    cargo build --quiet --release --example "$example"
    g++ -O2 -std=c++17 -o "$cpp" "benches/cpp/$example.cpp"
    generate "$example" "$walls" >"$input"

    "$rust" <"$input" >"$scratch/rust.out"
    "$cpp" <"$input" >"$scratch/cpp.out"
    cmp "$scratch/rust.out" "$scratch/cpp.out"

    printf '\n== %s, %s%% walls ==\n' "$example" "$walls"
    hyperfine --warmup 3 "$@" -n declared "'$rust' <'$input'" -n C++ "'$cpp' <'$input'"
done
