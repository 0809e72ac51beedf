#!/bin/bash
# Renders every Shadertoy export in a folder, and counts those that compile and run.
#
#   scripts/dev/shadertoy_survey.sh EXPORTS RESULTS [RENDER_OPTION...]
#
# RESULTS gets a picture, a log and a status for each. An export that has a status there is not run
# again, so delete the status to repeat one. TIMEOUT is the seconds that each may take.
set -eu
exports=${1:?name a folder of .json exports}
results=${2:?name a folder for the results}
shift 2
(($#)) || set -- --size 96x54 --time 0.05
rainbox=${RAINBOX:-$(dirname "$0")/../../build/rainbox}
mkdir -p "$results"

ran=0 failed=0 slow=0
for export in "$exports"/*.json; do
    stem=$results/$(basename "$export" .json)
    if [[ ! -f $stem.status ]]; then
        status=0
        timeout -s KILL "${TIMEOUT:-60}" "$rainbox" render "$export" -o "$stem.png" "$@" \
            >"$stem.log" 2>&1 || status=$?
        echo "$status" >"$stem.status"
    fi
    case $(<"$stem.status") in
    0) ran=$((ran + 1)) ;;
    137) slow=$((slow + 1)) && echo "$export: timed out" ;;
    *) failed=$((failed + 1)) && echo "$export: $(grep -v -m 1 warning: "$stem.log")" ;;
    esac
done
echo "$ran ran, $failed failed, $slow timed out"
