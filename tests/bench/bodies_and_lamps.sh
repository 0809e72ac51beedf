#!/bin/bash
# Prints the processor time of a tick of 1,000 bodies, and of a frame with 32 and 512 local lamps.
# Each is the difference between a longer and a shorter run, and the least of three tries.
# Usage: tests/bench/bodies_and_lamps.sh RAINBOX [bodies|lamps]
set -euo pipefail
rainbox=$1
scenes=$(dirname "$0")/scenes
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

least_ms() { # COMMAND...
    local TIMEFORMAT='%3U %3S'
    for _ in 1 2 3; do { time "$@" >/dev/null 2>&1; } 2>&1; done |
        awk '{ ms = 1000 * ($1 + $2) } NR == 1 || ms < least { least = ms } END { print least }'
}

ticks_ms() { # SHAPES SECONDS RESTLESS
    least_ms "$rainbox" render "$scenes/bodies.lua" --set "shapes=$1" --time "$2" --size 8x8 \
        --set "restless=$3" -o "$work/frame.png"
}

frame_ms() { # COUNT RANGE
    local run=("$rainbox" bench "$scenes/lamps.lua" --set "count=$1" --set "range=$2" --size 640x360)
    echo "$(least_ms "${run[@]}" --frames 2) $(least_ms "${run[@]}" --frames 22)" |
        awk '{ print ($2 - $1) / 20 }'
}

if [[ ${2:-bodies} == bodies ]]; then
    printf '%-14s %10s %10s %14s\n' "1,000 bodies" "falling ms" "piled ms" "kept awake ms"
    for shapes in ${SHAPES:-balls mixed boxes hulls}; do
        for run in "0 false" "2 false" "4 false" "2 true" "4 true"; do
            ticks_ms "$shapes" "${run% *}" "${run#* }"
        done | awk -v shapes="$shapes" '{ ms[NR] = $1 / 120 } END {
            printf "%-14s %10.1f %10.1f %14.1f\n", shapes, ms[2] - ms[1], ms[3] - ms[2], ms[5] - ms[4] }'
    done
fi
if [[ ${2:-lamps} == lamps ]]; then
    printf '%-14s %10s %10s %8s\n' "lamps' range" "32: ms" "512: ms" ratio
    for range in 1.5 3; do
        echo "$range $(frame_ms 32 "$range") $(frame_ms 512 "$range")" |
            awk '{ printf "%-14s %10.1f %10.1f %7.1fx\n", $1 " m", $2, $3, $3 / $2 }'
    done
fi
