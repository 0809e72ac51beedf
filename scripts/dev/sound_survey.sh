#!/bin/bash
# Renders the Sound pass of every Shadertoy export in a folder, and counts those that are heard.
#
#   scripts/dev/sound_survey.sh EXPORTS RESULTS
#
# RESULTS gets a WAV and a log for each. DURATION is the seconds of sound, and TIMEOUT those that
# each may take.
set -eu
exports=${1:?name a folder of .json exports}
results=${2:?name a folder for the results}
rainbox=${RAINBOX:-$(dirname "$0")/../../build/rainbox}
mkdir -p "$results"

heard=0 silent=0 failed=0
for export in "$exports"/*.json; do
    stem=$results/$(basename "$export" .json)
    if ! timeout -s KILL "${TIMEOUT:-60}" "$rainbox" render "$export" -o "$stem.wav" --size 16x9 \
        --duration "${DURATION:-4}" --limit callback_time=60 >"$stem.log" 2>&1 ||
        grep -q 'Sound pass is not played' "$stem.log"; then
        failed=$((failed + 1)) && echo "$export: failed: $(tail -n 1 "$stem.log")"
    elif [[ -z $(tail -c +45 "$stem.wav" | tr -d '\0' | head -c 1 | od -An) ]]; then
        silent=$((silent + 1)) && echo "$export: silent"
    else
        heard=$((heard + 1))
    fi
done
echo "$heard were heard, $silent were silent, $failed failed"
