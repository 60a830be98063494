#!/usr/bin/env bash
# Bundles each workload of benches/contest alone, and times it against its loop under `rustc -O`.
#
#   compare.sh                                         # with the default flags
#   WORKLOADS="route bishop" compare.sh --max-size 512 # the arguments go to search-bundle
#   GROUP=inline compare.sh                            # the workloads of benches/inline
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo build --quiet --manifest-path "$root/Cargo.toml" --package search-bundle \
    --target-dir "$root/target"
cargo new --quiet --vcs none --edition 2024 "$scratch/contest"
cd "$scratch/contest"
echo "search-core = { path = '$root/search-core' }" >>Cargo.toml

# Prints the items of input.rs that a workload imports, and those that they use in turn.
generators() {
    awk -v wanted="$(grep '^use search_benches::input' "$1")" '
        function names(text, name) { return text ~ "[^A-Za-z_.]" name "[^A-Za-z_]" }
        /^(\/\/|use |$)/ { next }
        { item = item $0 "\n" }
        /^(pub|impl)/ { name = $1 == "impl" ? $2 : $3; sub(/[^A-Za-z_].*/, "", name) }
        /^}|^pub.*;$/ { if (!(name in code)) order[++count] = name; code[name] = code[name] item; item = "" }
        END {
            for (at = 1; at <= count; at++) {
                name = order[at]
                # A variable may be named after a function, so only a call counts as a use.
                is_used = name ~ /^[a-z]/ ? index(used, " " name "(") : names(used, name)
                if (!(name in kept) && (names(wanted, name) || is_used)) {
                    kept[name]; used = used code[name]; at = 0
                }
            }
            printf "%s", used
        }' "$root/benches/src/input.rs"
}

# Prints a workload. An inline search takes the place of its problem's declaration.
solution() {
    if [ "$group" = inline ]; then
        sed '/^#\[derive/,/;$/d; /^#\[moves/,/^}/d; /^fn declared/,/^}/d; /^pub fn run/,/^}/d' "$1"
        grep -v '^use crate' "$root/benches/inline/$(basename "$1")"
    else
        cat "$1"
    fi
}

group=${GROUP:-contest}
all=$(sed -n 's/^mod \(.*\);$/\1/p' "$root/benches/$group/main.rs")
printf '%-12s %7s %9s  %s\n' workload bytes speed-up 'kernels left out'
for name in ${WORKLOADS:-$all}; do
    workload=$root/benches/contest/$name.rs
    {
        solution "$workload" | grep -v '^use search_benches'
        generators "$workload"
        cat "$root/search-bundle/speed/harness.rs"
    } >src/main.rs
    "$root/target/debug/search-bundle" src/main.rs -o bundle.rs "$@" 2>log || { cat log >&2; exit 1; }
    sed -n "s/^warning/$name: &/p" log >&2
    rustc -O --edition 2024 --cap-lints allow bundle.rs
    ratio=$(./bundle)
    left_out=$(sed -n 's/^kernels left out[^:]*: \([^;]*\).*/\1/p' log)
    printf '%-12s %7d %8.2fx  %s\n' "$name" "$(wc -c <bundle.rs)" "$ratio" "${left_out:-none}"
    echo "$name $ratio" >>ratios
done
sort -gk2 ratios | awk '
    NR == 1 { name = $1; worst = $2 }
    { sum += log($2) }
    END { printf "%d workloads: geometric mean %.2fx, worst %.2fx (%s)\n", NR, exp(sum / NR), worst, name }'
