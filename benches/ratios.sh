#!/usr/bin/env bash
# Runs the benchmark, and prints each declaration's median time and its speed-up over each peer.
# Arguments go to divan: a name picks workloads.
set -euo pipefail
cargo bench --quiet --bench speed -- "$@" | awk '
    function flush(   i, j, line) {
        for (i = 1; i <= n; i++) {
            if (way[i] ~ /textbook|pathfinding|petgraph/) continue
            line = sprintf("%-20s %-9s %9.3f ms", workload, way[i], ms[i])
            for (j = n; j >= 1; j--)
                if (way[j] ~ /textbook|pathfinding|petgraph/)
                    line = line sprintf("  %5.2fx %s", ms[j] / ms[i], way[j])
            print line
        }
        n = 0
    }
    BEGIN { FS = "│"; unit["ns"] = 1e-6; unit["µs"] = 1e-3; unit["ms"] = 1; unit["s"] = 1e3 }
    match($0, /^(├|╰)─ [a-z_0-9]+/) { flush(); split($0, word, " "); workload = word[2]; next }
    NF > 4 && match($0, /─ [a-z_]+/) {
        split(substr($0, RSTART, RLENGTH), word, " "); way[++n] = word[2]
        split($(NF - 3), median, " "); ms[n] = median[1] * unit[median[2]]
    }
    END { flush() }'
