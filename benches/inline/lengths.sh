#!/usr/bin/env bash
# Counts the characters of each problem's three solutions, without white space or comments.
set -euo pipefail
cd "$(dirname "$0")"

# count FILE SED_RANGES
count() { sed -n "$2" "$1" | sed 's://.*::' | tr -d '[:space:]' | wc -c; }

declaration='/^pub struct/,/^}/p; /^#\[derive/,/;$/p; /^#\[moves/,/^}/p; /^fn declared/,/^}/p'
for name in $(sed -n 's/^mod \(.*\);$/\1/p' main.rs); do
    echo "$name" \
        "$(count "$name.rs" '/^fn inline/,/^}/p')" \
        "$(count "../contest/$name.rs" "$declaration")" \
        "$(count "../contest/$name.rs" '/^fn by_hand/,/^}/p')"
done | awk '
    BEGIN { print "| workload | inline | declared | loop |\n|---|---|---|---|" }
    { printf "| `%s` | %d | %d | %d |\n", $1, $2, $3, $4; inline += $2; declared += $3; loop += $4 }
    END { printf "| All, against the loop | %.0f%% | %.0f%% | 100%% |\n", 100 * inline / loop, 100 * declared / loop }'
