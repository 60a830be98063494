#!/usr/bin/env bash
# Runs the benchmark ROUNDS times, and prints each declaration's fastest time and its speed-up over
# the fastest time of each peer. Other load only ever adds time, so the fastest is the steadiest.
# Arguments go to divan: a name picks workloads.
set -euo pipefail
for _ in $(seq "${ROUNDS:-5}"); do cargo bench --quiet --package search-benches --bench speed -- "$@"; done | awk '
    BEGIN { unit["ns"] = 1e-6; unit["µs"] = 1e-3; unit["ms"] = 1; unit["s"] = 1e3 }
    /^(├|╰)─ / { workload = $2; next }
    /─ / {
        sub(/.*─ /, "")
        if (!((workload, $1) in ms)) {
            if ($1 ~ /textbook|pathfinding|petgraph/) peers[workload] = $1 " " peers[workload]
            else { rows++; workloads[rows] = workload; ways[rows] = $1 }
        } else if (ms[workload, $1] < $2 * unit[$3]) next
        ms[workload, $1] = $2 * unit[$3]
    }
    END {
        for (row = 1; row <= rows; row++) {
            workload = workloads[row]; own = ms[workload, ways[row]]
            printf "%-20s %-9s %9.3f ms", workload, ways[row], own
            count = split(peers[workload], peer, " ")
            for (i = 1; i <= count; i++) printf "  %5.2fx %s", ms[workload, peer[i]] / own, peer[i]
            print ""
        }
    }'
