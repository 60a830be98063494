#!/usr/bin/env bash
# Runs contests.rs as Cargo builds it, and bundled with and without the kernels.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo build --quiet --manifest-path "$root/Cargo.toml" --package search-bundle --target-dir "$root/target"
cargo new --quiet --vcs none "$scratch/contests"
cd "$scratch/contests"
cp "$root/search-bundle/speed/contests.rs" src/main.rs
cargo add --quiet search-core --path "$root/search-core"

echo "Cargo's build"
cargo run --quiet --release --target-dir "$root/target"
for limit in 512 0; do
    echo "bundled with --max-size $limit"
    "$root/target/debug/search-bundle" src/main.rs --max-size "$limit" -o bundle.rs
    rustc -O --edition 2021 bundle.rs
    ./bundle
done
