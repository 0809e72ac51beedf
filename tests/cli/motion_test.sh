# shellcheck shell=bash
# t:motion: a stretch of time in one file.

# A white frame in each of the ticks given, and else a red that grows with time.
flashing_scene() {
    write scene.lua <<LUA
local flashes = { $1 }
function fx.draw()
  fx.pass { clear = flashes[fx.tick] and { 1, 1, 1 } or { fx.tick / 255, 0, 0 } }
end
LUA
}

motion_test() {
    write a_test.lua <<LUA
fx.test("it moves", function(t)
  local scene = t:open("scene.lua", { size = { 64, 32 } })
  scene:seek(1)
  t:motion(scene, "run", { $1 })
  print(scene:tick())
end)
LUA
}

SHEET=snapshots/a_test/run.motion.png

test_a_motion_is_one_sheet_and_every_bad_frame_is_reported() {
    flashing_scene ''
    motion_test 'duration = 1, fps = 10, size = 16'
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" "'run.motion' is missing"
    expect 0 "$RAINBOX" test --update
    assert_contains "$stdout" $'\n120\n'
    assert_lacks "$stdout" unused
    assert_equal "$(ls snapshots/a_test)" run.motion.png
    assert_equal "$(png_size $SHEET)" 64x24
    assert_pixel $SHEET 0 0 '60 0 0'
    assert_pixel $SHEET 20 20 '114 0 0'
    grep -qa 'rainbox motion 1: 10 frames of 16x8, 10 a second, from 1 s' $SHEET
    expect 0 "$RAINBOX" test

    flashing_scene '[72] = 1, [78] = 1, [114] = 1, [61] = 1'
    expect 1 "$RAINBOX" test --report out
    assert_contains "$stdout" 'a_test.lua:4: '
    assert_contains "$stdout" 'differs in 3 of 10 frames: 3-4 (1.20 to 1.30 s), 10 (1.90 s)'
    assert_pixel snapshots/a_test/run.motion.actual.png 32 0 '255 255 255'
    assert_contains "$(cat out/index.html)" 'data-bad="3 4 10"'
    assert_equal "$(grep -o 'class="screen"' out/index.html | wc -l)" 3
    flashing_scene ''
    expect 0 "$RAINBOX" test
    assert_equal "$(ls snapshots/a_test)" run.motion.png
}

test_a_small_thing_that_moves_by_a_few_pixels_is_seen_in_shrunk_frames() {
    local start
    for start in 20 23; do
        write scene.frag "out vec4 c; uniform float u_time; void main() {
            c = vec4(vec3(distance(gl_FragCoord.xy, vec2($start.0 + 9.0 * u_time, 16.0)) < 9.0), 1.0); }"
        write scene.lua 'local s = fx.shader { fragment = "scene.frag" } function fx.draw() fx.pass():fill(s) end'
        motion_test 'fps = 4, size = 16'
        [[ -f $SHEET ]] || expect 0 "$RAINBOX" test --update
    done
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" 'differs in 4 of 4 frames'
}

test_other_settings_are_named_and_a_newer_file_is_left_alone() {
    flashing_scene ''
    motion_test 'fps = 4'
    expect 0 "$RAINBOX" test --update
    motion_test 'fps = 8, duration = 0.5'
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" 'was saved as 4 frames of 64x32, 4 a second, from 1 s, and now is 4 frames'
    LC_ALL=C sed -i 's/rainbox motion 1/rainbox motion 7/' $SHEET
    cp $SHEET newer.png
    expect 1 "$RAINBOX" test --update
    assert_contains "$stdout" 'has version 7, which needs a newer rainbox'
    cmp $SHEET newer.png
    local case
    for case in "fsp = 1|did you mean 'fps'" 'duration = 51|at most 600 frames' "fps = 0|'fps'"; do
        motion_test "${case%|*}"
        expect 1 "$RAINBOX" test
        assert_contains "$stdout" "${case#*|}"
    done
}
