#!/bin/bash
# Compiles shaders with the reference compiler, which is stricter than most drivers.
# Usage: scripts/dev/check-shaders.sh RAINBOX FILE...
set -uo pipefail
rainbox=$1
shift

compile() { # FILE STAGE [TEXT TO ADD]
    { "$rainbox" expand "$1" && echo "${3:-}"; } | glslangValidator --stdin -S "$2"
}

check() {
    case $1 in
    *.vert | *.frag) compile "$1" "${1##*.}" ;;
    # An include must stand alone, in one stage at least.
    *) compile "$1" frag || compile "$1" vert >/dev/null ;;
    esac
}

status=0
for file; do
    log=$(check "$file" 2>&1) && continue
    printf '%s (lines are those of "rainbox expand"):\n%s\n' "$file" "${log#stdin$'\n'}" >&2
    status=1
done
exit $status
