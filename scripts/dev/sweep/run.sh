#!/bin/bash
# Draws every bundled scene at every quality, with each boolean and choice parameter turned in turn,
# on whichever driver is present. Fails on an error, a NaN, a flat image, or one that differs from
# its namesake in REFERENCE, the images of a sweep on another driver.
# Usage: [SCENES=...] [QUALITIES=...] [TURN=0] [SIZE=320x180] [TIME=2] \
#   scripts/dev/sweep/run.sh RAINBOX FOLDER [REFERENCE]
set -euo pipefail
rainbox=$1 folder=$2 reference=${3:-}
export RAINBOX_GL_DEBUG=1

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$(dirname "$0")/check.lua" "$work/sweep_test.lua"
[[ -z $reference ]] || cp -r "$reference/." "$work/reference"
read -ra scenes <<<"${SCENES:-}"
"$rainbox" list "${scenes[@]}" >"$work/scenes.txt"
printf '%s\n' "${QUALITIES:-low medium high}" "${TURN:-1}" "${SIZE:-320x180}" "${TIME:-2}" \
    "${reference:+compare}" >"$work/settings.txt"

status=0
"$rainbox" test "$work/sweep_test.lua" --update || status=$?
mkdir -p "$folder"
cp -r "$work/snapshots/sweep_test/." "$folder" || status=1
exit $status
