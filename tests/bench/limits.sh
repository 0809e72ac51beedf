#!/bin/bash
# What the sandbox costs, in processor time: refusals under a cap on memory, work at ten times the
# size, and plain Lua beside the stock interpreter. Usage: tests/bench/limits.sh [PROGRAM]
set -eu
rainbox=$(realpath "${1:-build/rainbox}")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# measure COMMAND...: sets $seconds, $mib (the peak) and $message.
measure() {
    command time -q -o usage -f '%U %S %M' "$@" >/dev/null 2>errors || true
    read -r seconds mib < <(awk '{ print $1 + $2, int($3 / 1024) }' usage)
    message=$(grep -o -m 1 -- '--limit [a-z_]*' errors || head -n 1 errors)
}

scene() {
    echo "$1" >main.lua
    measure "$rainbox" render main.lua --size 8x8 -o out.png
}

row() { printf '  %-24s %5.2f s %5d MiB  %s\n' "$1" "$seconds" "$mib" "$message"; }

printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x75\x30\0\0\x75\x30\x08\0\0\0\0\0\0\0\0\0\0\0\0IDAT' >huge.png
touch twice0.glsl
for i in {1..30}; do
    printf '#if %s\n#include "twice%d.glsl"\n#endif\n' 1 $((i - 1)) 2 $((i - 1)) >"twice$i.glsl"
done

echo "Refusals, with 2 GiB of address space"
while IFS='|' read -r name code; do
    (ulimit -v $((2 << 20)) && scene "$code" && row "$name")
done <<'END'
an empty scene|
100,000-pixel texture|fx.texture.new({ size = 100000 })
a billion segments|fx.mesh.plane({ segments = 1e9 })
a PNG that lies|fx.texture.load("huge.png")
string.rep|local _ = ("x"):rep(1 << 40)
2^30 includes|fx.shader({ fragment = "twice30.glsl" })
state a million deep|local t = {} for _ = 1, 1e6 do t = { t } end fx.state(t)
END

echo "Growth"
while IFS='|' read -r name code; do
    for n in 1 10; do
        scene "local n = $n $code"
        row "$n x $name"
    done
done <<'END'
1M vertices|fx.mesh.plane({ segments = { 1000, 1000 * n } })
4M pixels|fx.texture.new({ size = { 4096, 1024 * n } }):read()
100k tables of state|local t = {} for i = 1, 1e5 * n do t[i] = { x = i } end fx.state(t)
100k keys in pairs|local t = {} for i = 1, 1e5 * n do t["k" .. i] = i end for _ in pairs(t) do end
END

echo "Lua, against lua5.4"
while IFS='|' read -r name code; do
    scene ''
    empty=$seconds
    scene "$code"
    ours=$seconds
    measure lua5.4 main.lua
    awk -v name="$name" -v ours="$ours" -v empty="$empty" -v stock="$seconds" \
        'BEGIN { printf "  %-24s %5.2f times\n", name, (ours - empty) / stock }'
done <<'END'
arithmetic and calls|local function f(x) return x * 0.5 + 1 end local x = 0 for _ = 1, 6e7 do x = f(x) end
making tables|for i = 1, 2e7 do local _ = { i, i } end
patterns|local s = ("one two 345 "):rep(1000) for _ = 1, 3000 do s:gsub("%a+", "<%0>") end
END
