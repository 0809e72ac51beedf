#!/bin/bash
# Usage: tests/cli/run.sh FILE [TEXT]. Runs the file's test_* functions whose names hold TEXT.
set -u
ROOT=$(cd "$(dirname "$0")/../.." && pwd -P)
RAINBOX=$(realpath -m "${RAINBOX:-$ROOT/build/rainbox}")
export ROOT RAINBOX SDL_AUDIODRIVER=dummy # so that a window plays nothing aloud
unset DISPLAY WAYLAND_DISPLAY MAKEFLAGS MAKELEVEL MFLAGS
file=$(realpath "$1")

if [[ ${2:-} == --one ]]; then
    set -eE
    # shellcheck source=tests/cli/lib.sh
    source "$ROOT/tests/cli/lib.sh"
    trap end_spawned EXIT
    trap 'echo "${BASH_SOURCE[0]#"$ROOT"/}:$LINENO: status $? from: $BASH_COMMAND" >&2' ERR
    # shellcheck source=/dev/null
    source "$file"
    cd "$TEST_SCRATCH/work"
    "$3"
    exit 0
fi

passed=0 failed=0
while read -r name; do
    [[ $name == *"${2:-}"* ]] || continue
    TEST_SCRATCH=$(realpath "$(mktemp -d)")
    export TEST_SCRATCH XDG_STATE_HOME=$TEST_SCRATCH/state
    mkdir "$TEST_SCRATCH/work"
    if timeout -k 5 "${TEST_TIMEOUT:-300}" bash "$0" "$file" --one "$name" \
        >"$TEST_SCRATCH/log" 2>&1 </dev/null; then
        passed=$((passed + 1))
        echo "ok   $name"
    else
        (($? != 124)) || echo "timed out" >>"$TEST_SCRATCH/log"
        failed=$((failed + 1))
        echo "FAIL $name"
        sed 's/^/     /' "$TEST_SCRATCH/log"
    fi
    chmod -R u+rwX "$TEST_SCRATCH"
    rm -rf "$TEST_SCRATCH"
done < <(sed -n 's/^\(test_[A-Za-z0-9_]*\) *().*/\1/p' "$file")
echo "$passed passed, $failed failed"
((passed > 0 && failed == 0))
