#!/usr/bin/env bash
# What the fixed order of `pairs` and `next` costs against the lua5.4 program, and how the time of
# fx.cache grows with its calls. Each figure is the least processor time of three runs, less that of
# an empty script. Usage: tests/bench/tables.sh [PROGRAM]
set -eu
rainbox=$(realpath "${1:-build/rainbox}")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

stock() { lua5.4 main.lua; }
ours() { "$rainbox" render main.lua --size 4x4 -o out.png; }

least_seconds() { # RUNNER CODE
    local TIMEFORMAT='%U %S'
    echo "$2" >main.lua
    for _ in 1 2 3; do time "$1"; done 2>&1 | awk '{ print $1 + $2 }' | sort -g | head -n 1
}

stock_empty=$(least_seconds stock '')
ours_empty=$(least_seconds ours '')

report() { # LABEL SECONDS EMPTY OTHER_SECONDS OTHER_EMPTY
    awk -v label="$1" -v a="$2" -v a0="$3" -v b="$4" -v b0="$5" 'BEGIN {
        printf "%-44s %.3f s against %.3f s: %.1f times\n", label, a - a0, b - b0, (a - a0) / (b - b0) }'
}

compare() { # LABEL CODE
    report "$1" "$(least_seconds ours "$2")" "$ours_empty" "$(least_seconds stock "$2")" "$stock_empty"
}

walk() { # COUNT KEY
    echo "local t, sum = {}, 0 for i = 1, $1 do t[$2] = i end
        for _ = 1, 6e6 // $1 do for _, value in pairs(t) do sum = sum + value end end"
}

builds() { # COUNT
    echo "local shared = {} for i = 1, $1 do shared[i] = { size = i } end
        for i = 1, $1 do fx.cache('part', function() return shared[i].size end) end"
}

compare 'pairs over 6 fields' "$(walk 6 '"k" .. i')"
compare 'pairs over 100 strings' "$(walk 100 '"k" .. i')"
compare 'pairs over 100,000 strings' "$(walk 100000 '"k" .. i')"
compare 'pairs over 1,000 objects' "$(walk 1000 '{}')"
compare 'pairs over a list of 1,000' "$(walk 1000 i)"
compare 'emptying 20,000 strings with next' \
    'local t = {} for i = 1, 20000 do t["k" .. i] = i end while next(t) do t[next(t)] = nil end'
report '10,000 calls of fx.cache, against 1,000' "$(least_seconds ours "$(builds 10000)")" \
    "$ours_empty" "$(least_seconds ours "$(builds 1000)")" "$ours_empty"
