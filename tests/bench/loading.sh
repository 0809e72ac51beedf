#!/usr/bin/env bash
# How the time to load a model grows with ten times the triangles, in each format, and how it
# compares with another build's. Each figure is the least processor time of RUNS runs, less that of
# an empty scene. Usage: [TRIANGLES=2000000] [FORMATS=glb...] [RUNS=3] loading.sh PROGRAM [OTHER]
set -eu
rainbox=$(realpath "$1")
other=${2:+$(realpath "$2")}
here=$(dirname "$(realpath "$0")")
triangles=${TRIANGLES:-2000000}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

least_seconds() { # PROGRAM CODE
    local TIMEFORMAT='%U %S'
    echo "$2" >main.lua
    for _ in $(seq "${RUNS:-3}"); do
        { time "$1" render main.lua --size 4x4 -o out.png 2>&3 || exit; } 3>&2 2>>times.txt
    done
    awk '{ print $1 + $2 }' times.txt | sort -g | head -n 1
    rm times.txt
}

load_seconds() { # PROGRAM MODEL
    local loading empty
    loading=$(least_seconds "$1" "fx.mesh.load_parts('$2')") || exit
    empty=$(least_seconds "$1" '') || exit
    awk -v a="$loading" -v b="$empty" 'BEGIN { print (a - b > 0.001 ? a - b : 0.001) }'
}

printf '%-6s %12s %12s %8s %s\n' format "s at $((triangles / 10))" "at $triangles" growth "${other:+  of the other}"
for format in ${FORMATS:-glb obj ply stl fbx}; do
    lua5.4 "$here/make_terrain.lua" $((triangles / 10)) "small.$format"
    lua5.4 "$here/make_terrain.lua" "$triangles" "large.$format"
    small=$(load_seconds "$rainbox" "small.$format")
    large=$(load_seconds "$rainbox" "large.$format")
    theirs=${other:+$(load_seconds "$other" "large.$format")}
    awk -v format="$format" -v small="$small" -v large="$large" -v theirs="$theirs" 'BEGIN {
        printf "%-6s %12.2f %12.2f %7.1fx", format, small, large, large / small
        print theirs ? sprintf("   %.2f of %.2f s", large / theirs, theirs) : "" }'
    rm ./*."$format"
done
