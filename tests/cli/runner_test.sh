# `rainbox test` as a command: finding tests, isolating them, snapshots and reports.

passing() { echo "fx.test('$1', function(t) t:ok(true) end)"; }
last_line() { tail -n 1 <<<"$stdout"; }

# A scene of one colour, and a test that keeps a snapshot of it.
write_snapshot_test() {
    paint 0.2
    write look_test.lua <<'END'
fx.test("the look", function(t)
  t:snapshot(t:open("scene.lua", { size = { 16, 8 } }), "flat")
end)
END
}
paint() { write scene.lua "function fx.draw() fx.pass { clear = { $1, 0.4, 1 } } end"; }

test_tests_are_found_under_the_working_directory_or_the_paths_given() {
    write a_test.lua "$(passing first)"
    write "dé ep/er/b_test.lua" "$(passing second)"
    write .hidden/c_test.lua "error 'hidden'"
    write helper.lua "error 'no test'"
    ln -s . loop
    expect 0 "$RAINBOX" test
    assert_equal "$(last_line)" "2 passed, 0 failed"
    expect 0 "$RAINBOX" test "dé ep/" "./dé ep/er/b_test.lua"
    assert_equal "$(last_line)" "1 passed, 0 failed"
    expect 2 "$RAINBOX" test nowhere
    assert_contains "$stderr" "nowhere"
}

test_a_file_with_a_byte_order_mark_and_crlf_runs() {
    printf '\xef\xbb\xbf-- one\r\nfx.test("x", function(t)\r\n  t:equal(1, 2)\r\nend)\r\n' >a_test.lua
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" $'\na_test.lua:3: expected 2, got 1\n'
}

test_finding_no_test_is_a_failure() {
    expect 1 "$RAINBOX" test
    assert_contains "$stderr" "no test found"
    assert_equal "$(last_line)" "0 passed, 0 failed"
    write a_test.lua "$(passing first)"
    expect 1 "$RAINBOX" test --filter second
    write b_test.lua "-- nothing yet"
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" "b_test.lua:1: the file has no test"
}

test_filter_selects_by_plain_text() {
    write a_test.lua "$(passing 'loses 2% (a tick)') $(passing other)"
    expect 0 "$RAINBOX" test --filter '2% (a'
    assert_equal "$(last_line)" "1 passed, 0 failed"
}

test_each_kind_of_failure_fails_its_test_alone() {
    write scene.lua "function fx.update() end"
    write a_test.lua <<'END'
fx.test("raises", function() local x = nil + 1 end)
fx.test("asserts nothing", function(t) t:open "scene.lua" end)
fx.test("spins", function() while true do pcall(string.rep, "x", 2) end end)
fx.test("raises a table", function() error({}) end)
fx.test("pollutes", function(t) LEAK, string.format = 1, nil; t:ok(true) end)
fx.test("is clean", function(t) t:equal({ LEAK, ("%d"):format(1) }, { nil, "1" }) end)
fx.test("ends in a tail call", function(t) return t:equal(1, 2) end)
END
    write b_test.lua $'\nthis is not Lua'
    expect 1 "$RAINBOX" test --limit load_time=0.5
    assert_equal "$(last_line)" "2 passed, 6 failed"
    assert_contains "$stdout" $'\na_test.lua:1: attempt to perform arithmetic'
    assert_contains "$stdout" $'\na_test.lua:2: the test asserts nothing'
    assert_matches "$stdout" $'\na_test.lua:3: [^\n]*limit'
    assert_contains "$stdout" $'\na_test.lua:4: '
    assert_contains "$stdout" $'\na_test.lua:7: expected 2, got 1'
    assert_contains "$stdout" $'\nb_test.lua:2: '
}

test_stepping_without_end_reaches_the_time_limit() {
    write scene.lua "function fx.update() end"
    write a_test.lua <<END
fx.test("waits", function(t) local s = t:open "scene.lua" while true do s:step() end end)
fx.test("leaps", function(t) t:open("scene.lua"):seek(1e9) end)
$(passing after)
END
    expect 1 "$RAINBOX" test --limit test_time=0.3
    assert_equal "$(last_line)" "1 passed, 2 failed"
    assert_contains "$stdout" "test_time"
}

test_a_test_has_the_sandbox_and_cannot_widen_it_through_a_scene() {
    write outside/secret.txt "secret"
    write outside/main.lua "fx.state { text = fx.read 'secret.txt' }"
    write inside/scene.lua "fx.param('file', '') fx.state { text = fx.read(fx.params.file) }"
    write inside/tests/near.txt "near"
    write inside/tests/a_test.lua <<'END'
fx.test("stays in", function(t)
  t:equal({ host, pcall(function() return io.open end) and io and io.open or nil }, {})
  t:fails(function() fx.read "../../outside/secret.txt" end, "sandbox")
  t:fails(function() t:open "../../outside" end, "sandbox")
  t:fails(function() t:open("../scene.lua", { set = { file = "../outside/secret.txt" } }) end, "sandbox")
  t:equal(t:open("../scene.lua", { set = { file = "near.txt" } }):state().text, "near\n")
end)
END
    cd inside
    expect 0 "$RAINBOX" test
}

test_a_missing_snapshot_fails_until_it_is_updated() {
    write_snapshot_test
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" "look_test.lua:2: snapshot 'flat' is missing"
    assert_no_file snapshots/look_test/flat.png
    expect 0 "$RAINBOX" test --update
    assert_pixel snapshots/look_test/flat.png 3 3 "51 102 255 255"
    assert_equal "$(ls snapshots/look_test)" flat.png
    expect 0 "$RAINBOX" test
}

test_a_mismatch_leaves_the_picture_and_a_heat_map_until_it_is_mended() {
    write_snapshot_test
    expect 0 "$RAINBOX" test --update
    paint 0.6
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" "got 128 (100.00%)"
    assert_contains "$stdout" snapshots/look_test/flat.actual.png
    assert_contains "$stdout" snapshots/look_test/flat.diff.png
    assert_pixel snapshots/look_test/flat.actual.png 0 0 "153 102 255"
    assert_pixel snapshots/look_test/flat.png 0 0 "51 102 255"
    paint 0.2
    expect 0 "$RAINBOX" test
    assert_equal "$(ls snapshots/look_test)" flat.png
    sed -i 's/16, 8/16, 9/' look_test.lua
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" "differs in size: expected 16x8, got 16x9"
}

test_update_rewrites_only_what_fails_and_lists_what_is_unused() {
    write_snapshot_test
    expect 0 "$RAINBOX" test --update
    cp snapshots/look_test/flat.png before.png
    cp before.png snapshots/look_test/old.png
    mkdir snapshots/gone_test
    paint 0.21
    expect 0 "$RAINBOX" test --update
    assert_same_files before.png snapshots/look_test/flat.png
    assert_contains "$stdout" "unused snapshots/look_test/old.png"
    assert_contains "$stdout" "unused snapshots/gone_test/"
    assert_lacks "$stdout" "flat.png"
    assert_file snapshots/look_test/old.png
    write snapshots/look_test/flat.png "not a picture"
    expect 1 "$RAINBOX" test
    expect 0 "$RAINBOX" test --update
    assert_contains "$stdout" "updated snapshots/look_test/flat.png"
}

test_two_tests_cannot_update_one_snapshot_to_different_pictures() {
    write a_test.lua <<'END'
for level = 0, 1 do
  fx.test("level " .. level, function(t)
    t:snapshot(fx.texture.new { size = 1, format = "r32f", data = { 5 * level } }, "same")
  end)
end
END
    expect 1 "$RAINBOX" test --update
    assert_contains "$stdout" "an earlier snapshot has the same name"
    assert_pixel snapshots/a_test/same.png 0 0 "0 0 0"
}

test_a_snapshot_is_not_written_through_a_link() {
    mkdir elsewhere project
    cd project
    write_snapshot_test
    ln -s ../elsewhere snapshots
    expect 1 "$RAINBOX" test --update
    assert_contains "$stdout" "through the link"
    expect 1 "$RAINBOX" test
    assert_equal "$(ls ../elsewhere)" ""
}

test_names_and_messages_stay_text_in_both_reports() {
    write_snapshot_test
    expect 0 "$RAINBOX" test --update
    paint 0.6
    write 'a&b_test.lua' <<'END'
fx.test('<script>alert("é")</script> {{body}} %1', function(t) t:ok(true) end)
fx.test("bytes \1\xff\0", function() error("]]></failure><img src=x>\27[2J", 0) end)
END
    expect 1 "$RAINBOX" test --junit out/junit.xml --report out/report
    assert_equal "$(last_line)" "1 passed, 2 failed"
    assert_lacks "$stdout" $'\e'
    query() { xmllint --xpath "$1" out/junit.xml; }
    assert_equal "$(query 'concat(/*/@tests, /*/@failures, count(//failure))')" 322
    assert_equal "$(query 'string(//testcase/@name)')" '<script>alert("é")</script> {{body}} %1'
    assert_contains "$(query 'string(//failure)')" ']]></failure><img src=x>'

    page=$(cat out/report/index.html)
    assert_contains "$page" '&lt;script&gt;alert(&quot;é&quot;)&lt;/script&gt; {{body}} %1'
    assert_lacks "$page" '<img src=x>'
    assert_contains "$page" 'type="range"'
    for picture in flat flat.actual flat.diff; do
        assert_contains "$page" "base64,$(base64 -w 0 "snapshots/look_test/$picture.png")\""
    done
}

test_a_report_that_cannot_be_saved_fails_the_run() {
    write a_test.lua "$(passing first)"
    expect 1 "$RAINBOX" test --junit a_test.lua/junit.xml
    assert_contains "$stderr" "a_test.lua"
}

test_watch_reruns_only_the_tests_whose_files_changed() {
    write scene.lua "fx.state { n = 1 }"
    write a_test.lua <<END
fx.test("uses the scene", function(t) t:equal(t:open("scene.lua"):state().n, 1) end)
$(passing 'stands alone')
END
    spawn log "$RAINBOX" test --watch
    wait_for_text log "2 passed, 0 failed"
    write next "not Lua at all" && mv next scene.lua
    wait_for_text log "1 passed, 1 failed"
    write next "fx.state { n = 1 }" && mv next scene.lua
    wait_for_text log "2 passed, 0 failed" 2
    write next "$(passing arrives)" && mv next b_test.lua
    wait_for_text log "3 passed, 0 failed"
    assert_equal "$(grep -c 'stands alone' log)" 1
    kill -INT "$pid"
    wait_for_exit "$pid"
    assert_status 130
}

test_a_moment_has_the_same_bytes_however_it_is_reached() {
    write scene.lua <<'END'
local box, shader = fx.mesh.box { size = 0.2 }, fx.shader { depth = false }
local camera = fx.camera {}
local state = fx.state { things = {} }
function fx.update()
  state.things["k" .. math.random(40)] = { rank = math.random(3), x = math.random() * 4 - 2 }
end
function fx.draw()
  local list = {}
  for _, thing in pairs(state.things) do list[#list + 1] = thing end
  table.sort(list, function(a, b) return a.rank < b.rank end)
  local pass = fx.pass { camera = camera, clear = { 0, 0, fx.time } }
  for i, thing in ipairs(list) do pass:draw(box, shader, thing.x, i / 10 - 1, math.random()) end
end
END
    write a_test.lua <<'END'
fx.test("stepped", function(t)
  local scene = t:open("scene.lua", { size = { 64, 36 }, seed = 3 })
  scene:step(7)
  scene:image()
  scene:step(23)
  t:snapshot(scene, "half", { tolerance = 0, outliers = 0 })
end)
END
    local render=("$RAINBOX" render scene.lua --size 64x36 --seed 3)
    mkdir -p snapshots/a_test
    expect 0 "${render[@]}" --time 0.5 -o snapshots/a_test/half.png
    expect 0 "${render[@]}" --fps 24 --frames 13 -o 'film%02d.png'
    assert_same_files film12.png snapshots/a_test/half.png
    assert_different_files film11.png film12.png
    expect 0 "$RAINBOX" test
}

test_a_skipped_test_is_counted_apart_and_keeps_its_snapshots() {
    write a_test.lua <<'END'
fx.test("later", function(t) pcall(t.skip, t, "needs <a> GPU") t:ok(false) end)
END
    write snapshots/a_test/kept.png ""
    expect 0 "$RAINBOX" test --update --junit junit.xml
    assert_contains "$stdout" "skip later (needs <a> GPU)"
    assert_lacks "$stdout" unused
    assert_equal "$(last_line)" "0 passed, 0 failed, 1 skipped"
    assert_equal "$(xmllint --xpath 'concat(/*/@skipped, //skipped/@message)' junit.xml)" "1needs <a> GPU"
}

test_a_failed_ok_shows_its_code() {
    printf '\xef\xbb\xbffx.test("a", function(t)\r\n  t:ok(\r\n    1 > 2, ")"\r\n  )\r\nend)\r\n' >a_test.lua
    write b_test.lua 'fx.test("b", function(t) t:ok(3 < 2) end)'
    expect 1 "$RAINBOX" test
    assert_contains "$stdout" $'got false\n    2 | t:ok(\n    3 |   1 > 2, ")"\n    4 | )\n\n'
    assert_contains "$stdout" '    1 | fx.test("b", function(t) t:ok(3 < 2) end)'
}

test_junit_has_the_renderer_and_what_each_test_printed() {
    write scene.lua 'print("from <the> scene")'
    write a_test.lua <<'END'
fx.test("loud", function(t) print("one") t:open("scene.lua") t:ok(print) end)
fx.test("quiet", function(t) t:ok(true) end)
fx.test("endless", function(t) print(("x"):rep(1 << 17)) t:ok(true) end)
END
    expect 0 "$RAINBOX" test --junit junit.xml --report .
    query() { xmllint --xpath "$1" junit.xml; }
    assert_equal "$(query 'string(//testcase[1]/system-out)')" $'one\nfrom <the> scene'
    assert_contains "$(query 'string(//testcase[1]/system-err)')" 'a_test.lua:1: warning: t:ok'
    assert_equal "$(query 'count(//testcase[2]/*)')" 0
    assert_contains "$(query 'string(//testcase[3]/system-out)')" '(cut at 64 KiB)'
    assert_contains "$(cat index.html)" "on $(query 'string(//property[@name="renderer"]/@value)')</p>"
}

test_files_run_at_once_give_the_same_output() {
    write_snapshot_test
    write a_test.lua 'fx.test("slow", function(t) for _ = 1, 1e7 do end print(1) t:ok(print) print(2) end)'
    write "b é_test.lua" $'fx.test("bad", function(t) t:ok(1 > 2) end)\nfx.test("s", function(t) t:skip("no") end)'
    write c_test.lua 'oops('
    write d_test.lua 'fx.test("limited", function(t) t:fails(function() fx.texture.new { size = 65 } end, "64") end)'
    local jobs options=(--limit image_side=64)
    for jobs in 1 3; do
        expect 1 "$RAINBOX" test "${options[@]}" "-j$jobs" --junit "$jobs.xml" --report "$jobs"
        echo "${stdout/report: $jobs/}|$stderr" >"$jobs.apart"
        sed -Ei 's/time="[0-9.]+"|[0-9.]+ s<//g' "$jobs.xml" "$jobs/index.html"
        "$RAINBOX" test "${options[@]}" -j "$jobs" >"$jobs.merged" 2>&1 || true
    done
    assert_equal "$(last_line)" "2 passed, 3 failed, 1 skipped"
    for ending in .apart .merged .xml /index.html; do cmp "1$ending" "3$ending"; done
    expect 2 "$RAINBOX" test -j 0
}

test_files_really_run_at_once_and_a_process_that_dies_fails_its_file_alone() {
    write a_test.lua 'fx.test("waits", function(t) repeat until io.open("flag") t:ok(true) end)'
    write b_test.lua 'fx.test("dies", function() io.open("flag", "w"):close() os.exit(3) end)'
    mkdir scratch
    TMPDIR=$PWD/scratch expect 1 "$RAINBOX" test --trust --jobs 2
    assert_contains "$stdout" 'b_test.lua:1: the process that ran this file ended: exit status 3'
    assert_equal "$(last_line)" "1 passed, 1 failed"
    assert_equal "$(ls -A scratch)" ""
}

# A lone carriage return at its end has a file run whole, and is otherwise only white space.
test_leaving_out_a_long_files_other_tests_changes_nothing() {
    local i ending outputs=() sizes=()
    for ending in ' ' $'\r '; do
        {
            printf '\xef\xbb\xbflocal runs, calls = 0, 0\r\nlocal function count() calls = calls + 1 end\n'
            for i in {1..10}; do
                printf 'fx.test("plain %d", function(t)\n  runs = runs + 1\n  t:equal({ runs, calls }, %d)\nend)\n' "$i" "$i"
                echo "fx.test('busy $i', function(t) t:ok(false) end) count(function() end)"
                echo "for _ = 1, 2 do"$'\n'"fx.test('twice $i', function(t) t:equal(calls, $i) end)"$'\n'"end"
            done
            echo 'local size = collectgarbage("count")'
            echo 'fx.test("weight", function(t) io.stderr:write(size // 1 | 0) t:ok(true) end)'
            printf %s "$ending"
        } >a_test.lua
        expect 1 "$RAINBOX" test --trust
        outputs+=("$stdout") sizes+=("$stderr")
    done
    assert_equal "${outputs[0]}" "${outputs[1]}"
    assert_contains "$stdout" 'a_test.lua:77: expected 10, got { 1, 10 }'
    ((sizes[0] < sizes[1])) # so some tests were left out
}
