# shellcheck shell=bash
# Helpers for tests/cli/*_test.sh. Each function named test_* runs under `set -eu` in an empty folder
# of its own, with no display, $RAINBOX (the program) and $ROOT (the checkout).

# fail MESSAGE: ends the test, naming the test file's line.
fail() {
    local frame=1
    while [[ ${BASH_SOURCE[frame]:-} == */lib.sh ]]; do frame=$((frame + 1)); done
    echo "${BASH_SOURCE[frame]#"$ROOT"/}:${BASH_LINENO[frame - 1]}: $*" >&2
    exit 1
}

# run COMMAND...: never fails, and sets $status, $stdout and $stderr.
run() {
    status=0
    "$@" >"$TEST_SCRATCH/stdout" 2>"$TEST_SCRATCH/stderr" </dev/null || status=$?
    stdout=$(cat "$TEST_SCRATCH/stdout")
    stderr=$(cat "$TEST_SCRATCH/stderr")
}

# expect STATUS COMMAND...: as `run`, and fails on any other exit status.
expect() {
    local expected=$1
    shift
    run "$@"
    assert_status "$expected"
}

assert_status() { # STATUS, of the latest `run`
    [[ $status == "$1" ]] ||
        fail "expected exit status $1, got $status"$'\n'"stdout: $stdout"$'\n'"stderr: $stderr"
}

assert_equal() { # ACTUAL EXPECTED
    [[ $1 == "$2" ]] || fail "expected '$2', got '$1'"
}

assert_contains() { # TEXT PART
    [[ $1 == *"$2"* ]] || fail "expected '$2' in: $1"
}

assert_lacks() { # TEXT PART
    [[ $1 != *"$2"* ]] || fail "did not expect '$2' in: $1"
}

assert_matches() { # TEXT EXTENDED_REGEX
    [[ $1 =~ $2 ]] || fail "expected a match for /$2/ in: $1"
}

assert_near() { # ACTUAL EXPECTED TOLERANCE
    [[ $1 =~ ^-?[0-9.] ]] || fail "expected a number, got '$1'"
    awk -v a="$1" -v b="$2" -v t="$3" 'BEGIN { exit !(a - b <= t && b - a <= t) }' ||
        fail "expected $2 within $3, got $1"
}

assert_file() { [[ -s $1 ]] || fail "'$1' is missing or empty"; }
assert_no_file() { [[ ! -e $1 ]] || fail "'$1' should not exist"; }
assert_same_files() { cmp -s "$1" "$2" || fail "'$1' and '$2' differ"; }

assert_different_files() {
    assert_file "$1"
    assert_file "$2"
    ! cmp -s "$1" "$2" || fail "'$1' and '$2' are the same"
}

# write FILE [TEXT]: saves the text, or else standard input, making folders on the way.
write() {
    mkdir -p "$(dirname "$1")"
    if (($# > 1)); then printf '%s\n' "$2" >"$1"; else cat >"$1"; fi
}

# wait_until SECONDS COMMAND...: polls until the command succeeds. Be generous with the bound, which
# is only there to end a failing test.
wait_until() {
    local deadline=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS <= deadline)) || fail "timed out waiting for: $*"
        sleep 0.05
    done
}

# wait_for_text FILE TEXT [COUNT]: until that many lines of the file hold the text.
wait_for_text() { wait_until 60 file_has_text "$@"; }
file_has_text() { [[ -f $1 ]] && (($(grep -cF -- "$2" "$1" || true) >= ${3:-1})); }

# spawn LOG COMMAND...: starts a command in the background and sets $pid. It ends with the test.
spawn() {
    local log=$1
    shift
    env --default-signal=INT "$@" >"$log" 2>&1 </dev/null &
    # shellcheck disable=SC2034
    pid=$!
}

# wait_for_exit PID: sets $status.
wait_for_exit() {
    wait_until 60 has_exited "$1"
    status=0 stdout='' stderr=''
    wait "$1" || status=$?
}
has_exited() { ! kill -0 "$1" 2>/dev/null; }

# start_display [WxH]: an X server for this test alone, in $DISPLAY. It ends with the test.
start_display() {
    rm -f "$TEST_SCRATCH/display"
    Xvfb -displayfd 3 -screen 0 "${1:-640x480}x24" -nolisten tcp -noreset \
        3>"$TEST_SCRATCH/display" >"$TEST_SCRATCH/xvfb.log" 2>&1 &
    display_pid=$!
    wait_until 60 test -s "$TEST_SCRATCH/display"
    DISPLAY=:$(cat "$TEST_SCRATCH/display")
    export DISPLAY
}

stop_display() {
    kill "$display_pid"
    wait "$display_pid" || true
    unset DISPLAY
}

# screenshot FILE.png: the whole of $DISPLAY.
screenshot() {
    ffmpeg -nostdin -v error -y -f x11grab -draw_mouse 0 -i "$DISPLAY" -frames:v 1 -update 1 "$1"
}

# png_size FILE: prints WxH.
png_size() {
    od -An -tu1 -j16 -N8 "$1" | awk '{ print $3 * 256 + $4 "x" $7 * 256 + $8 }'
}

# png_pixel FILE X Y: prints "R G B A", each 0 to 255. (0, 0) is the top left.
png_pixel() {
    ffmpeg -nostdin -v error -f image2pipe -i - -vf "format=rgba,crop=1:1:$2:$3" -frames:v 1 \
        -f rawvideo - <"$1" | od -An -tu1 | xargs
}

# pixel_is FILE X Y "R G B [A]" [TOLERANCE]: a condition, for wait_until.
pixel_is() {
    awk -v actual="$(png_pixel "$1" "$2" "$3")" -v expected="$4" -v tolerance="${5:-1}" 'BEGIN {
        if (split(actual, a) != 4) exit 1
        for (i = split(expected, e); i > 0; i--) if ((a[i] - e[i]) ^ 2 > tolerance ^ 2) exit 1
    }'
}

assert_pixel() { # as pixel_is
    pixel_is "$@" || fail "expected $4 at ($2, $3) of $1, got $(png_pixel "$1" "$2" "$3")"
}

end_spawned() {
    local running
    running=$(jobs -p)
    # shellcheck disable=SC2086
    [[ -z $running ]] || kill $running 2>/dev/null || true
    wait
}
