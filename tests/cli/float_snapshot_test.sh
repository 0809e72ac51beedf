# Snapshots of float textures, and warnings about assertions that cannot fail.

SNAPSHOT=snapshots/a_test/data

# hold DATA [OPTIONS]: a test that keeps a snapshot of two pixels, one above the other.
hold() {
    write a_test.lua "fx.test('data', function(t)
  t:snapshot(fx.texture.new { size = { 1, 2 }, format = 'rgba32f', data = { $1 } }, 'data', { ${2:-} })
end)"
}
hold_red() { hold "$1, 0, 0, 1, 0, 0, 0, 1" "${2:-}"; }

test_values_outside_0_to_1_are_kept_exactly_in_an_exr_that_others_read() {
    hold "2, -1, 0.25, 7, 1e20, 3, -4, 1" "tolerance = 0, outliers = 0, alpha = true"
    expect 0 "$RAINBOX" test --update
    expect 0 "$RAINBOX" test
    assert_equal "$stderr" ""
    assert_pixel $SNAPSHOT.png 0 0 "255 0 64"
    # By plane: green, blue, red, alpha.
    assert_equal "$(ffmpeg -v error -i $SNAPSHOT.exr -f rawvideo - | od -An -tf4 | xargs)" \
        "-1 3 0.25 -4 2 1e+20 7 1"
    hold "500, -70, 0.25, 7, 1e20, 3, -4, 1" "alpha = true"
    expect 1 "$RAINBOX" test --report report
    assert_contains "$stdout" "(2, -1, 0.25, 7) became (500, -70, 0.25, 7)"
    assert_contains "$(cat report/index.html)" 'alt="heat"'
    expect 0 "$RAINBOX" test --update
    expect 0 "$RAINBOX" test
}

test_the_tolerance_is_a_share_of_a_large_value() {
    hold_red -500
    expect 0 "$RAINBOX" test --update
    hold_red -509
    expect 0 "$RAINBOX" test
    hold_red -511
    expect 1 "$RAINBOX" test
}

test_a_value_that_leaves_0_to_1_or_comes_back_is_noticed() {
    hold_red 1
    expect 0 "$RAINBOX" test --update
    assert_no_file $SNAPSHOT.exr
    hold_red 500
    expect 1 "$RAINBOX" test
    expect 0 "$RAINBOX" test --update
    hold_red 1
    expect 1 "$RAINBOX" test
    expect 0 "$RAINBOX" test --update
    assert_no_file $SNAPSHOT.exr
}

test_a_png_of_clamped_values_passes_with_a_warning_until_it_is_updated() {
    mkdir -p snapshots/a_test
    printf '\377\0\0\0\0\0' | ffmpeg -v error -f rawvideo -pix_fmt rgb24 -s 1x2 -i - $SNAPSHOT.png
    hold_red 0.5
    expect 1 "$RAINBOX" test
    hold_red 500
    expect 0 "$RAINBOX" test
    assert_contains "$stderr" "a_test.lua:2: warning: snapshot 'data' has values outside 0 to 1"
    expect 0 "$RAINBOX" test --update
    assert_file $SNAPSHOT.exr
    expect 0 "$RAINBOX" test
    assert_equal "$stderr" ""
}

test_a_damaged_exr_fails_until_it_is_updated_and_an_unused_one_is_listed() {
    hold_red 2
    local size
    for size in 0 40 -1; do
        expect 0 "$RAINBOX" test --update
        truncate -s "$size" $SNAPSHOT.exr
        expect 1 "$RAINBOX" test
        assert_contains "$stdout" "data.exr' is damaged"
    done
    touch snapshots/a_test/old.exr
    expect 0 "$RAINBOX" test --update
    assert_contains "$stdout" "unused snapshots/a_test/old.exr"
}

test_assertions_that_cannot_fail_get_a_warning() {
    write a_test.lua <<'END'
fx.test("blind", function(t)
  t:ok(function() end)
  t:ok(3, 4)
  t:near(1, 2, math.huge)
  t:fails(error, "")
  t:finite({ name = "x" })
  t:snapshot(fx.texture.new { size = 1 }, "loose", { tolerance = 2 })
  t:snapshot(fx.texture.new { size = 1, cube = true }, "cube")
  local massive = fx.texture.new { size = 1, format = "rgba32f", data = { 0, 0, 0, 9 } }
  t:snapshot(massive, "mass")
  t:snapshot(massive, "mass", { alpha = false })
  t:ok(3, "found")
end)
END
    expect 0 "$RAINBOX" test --update
    assert_equal "$(grep -o '[0-9]*: warning' <<<"$stderr" | cut -d: -f1 | xargs)" "2 3 4 5 6 7 8 10"
}
