# shellcheck shell=bash disable=SC2154
# `rainbox render` to pictures.

# A clear to (time, tick / 255, 0.2) with a fifth of alpha, which prints when it is drawn.
write_clock() {
    write clock.lua 'function fx.draw()
  print(("%.4f@%d"):format(fx.time, fx.tick))
  fx.pass{ clear = { fx.time, fx.tick / 255, 0.2, 0.2 } }
end'
}

test_a_series_counts_from_zero_and_follows_the_ticks() {
    write_clock
    expect 0 "$RAINBOX" render clock.lua --size 5x3 --time 0.5 --fps 24 --frames 12 -o 'f%03d.png'
    assert_equal "$stderr" ""
    assert_equal "$(head -4 <<<"$stdout" | xargs)" "0.5000@30 0.5417@32 0.5833@35 0.6250@37"
    assert_equal "$(find . -name '*.png' | wc -l)" 12
    assert_equal "$(png_size f000.png)" 5x3
    assert_pixel f011.png 4 2 "244 57 51 255" 0
}

test_alpha_is_kept_only_when_asked_for_and_the_top_is_on_top() {
    write top.lua 'local shader = fx.shader{ fragment = [[
in vec2 v_uv; out vec4 color; void main() { color = vec4(step(0.5, v_uv), 0.0, 0.2); }]] }
function fx.draw() fx.pass{}:fill(shader) end'
    expect 0 "$RAINBOX" render top.lua --size 3x2 --alpha -o A.PNG
    assert_pixel A.PNG 0 0 "0 255 0 51" 0
    assert_pixel A.PNG 2 1 "255 0 0 51" 0
}

test_bad_usage_exits_2_before_the_scene_runs() {
    write_clock
    write a.png old
    mkdir folder.png
    local case options
    for case in '|-o' '-o a.jpg|.webm' '-o a.png --frames 2|%04d' '-o a.mp4|--duration' \
        '-o no/a.png|no folder' '-o folder.png|folder' '-o %d-%d.png|more than one' \
        '-o a.gif --frames 1 --fps 120|--fps' '-o a.png --record no/a.txt|no folder'; do
        read -ra options <<<"${case%|*}"
        expect 2 "$RAINBOX" render clock.lua "${options[@]}"
        assert_contains "$stderr" "${case#*|}"
        assert_equal "$stdout" ""
    done
    assert_equal "$(cat a.png)" old
}

test_odd_names_are_only_names() {
    write_clock
    mkdir '100%d é'
    expect 0 "$RAINBOX" render clock.lua --size 1x1 -o '100%d é/50%done %s%n.png'
    assert_file '100%d é/50%done %s%n.png'
    expect 0 "$RAINBOX" render clock.lua --size 1x1 --frames 2 -o '-5% "a":%02d.png'
    assert_file './-5% "a":01.png'
}

test_a_failing_scene_or_disk_leaves_the_older_file_and_no_other() {
    write bad.lua 'function fx.draw() error("no") end'
    write_clock
    write a.png old
    expect 1 "$RAINBOX" render bad.lua -o a.png
    assert_contains "$stderr" "bad.lua:1: no"
    expect 1 env MESA_SHADER_CACHE_DISABLE=true prlimit --fsize=1000 \
        "$RAINBOX" render clock.lua -o a.png
    assert_contains "$stderr" "cannot write 'a.png'"
    assert_equal "$(cat a.png)" old
    assert_equal "$(find . -type f | sort | xargs)" "./a.png ./bad.lua ./clock.lua"
}

test_samples_freeze_a_still_and_blur_a_series() {
    write_clock
    expect 0 "$RAINBOX" render clock.lua --size 1x1 --time 0.2 --samples 3 -o still.png
    assert_equal "$(xargs <<<"$stdout")" "0.2000@12 0.2000@12 0.2000@12"
    assert_pixel still.png 0 0 "51 12 51" 0
    # The shutter is open for half of 0.8 s: times 0.8 to 1.1, of which the last two clip.
    expect 0 "$RAINBOX" render clock.lua --size 1x1 --fps 1.25 --frames 2 --samples 4 -o 'f%d.png'
    assert_pixel f0.png 0 0 "38 9 51"
    assert_pixel f1.png 0 0 "236 57 51"
}

test_samples_cover_an_edge_without_a_dark_fringe() {
    # A unit square whose top and right edges cross the pixels beside the middle one by a quarter.
    write edge.lua 'local box = fx.mesh.box{}
local red = fx.shader{ fragment = "out vec4 color; void main() { color = vec4(1, 0, 0, 1); }" }
local camera = fx.camera{ position = { 0, 0, 5 }, target = { 0, 0, 0 }, ortho = 2 }
function fx.draw() fx.pass{ camera = camera, clear = { 0, 0, 0, 0 } }:draw(box, red) end'
    expect 0 "$RAINBOX" render edge.lua --size 3x3 --samples 8 -o opaque.png
    assert_pixel opaque.png 2 1 "64 0 0 255"
    assert_pixel opaque.png 1 0 "64 0 0 255"
    expect 0 "$RAINBOX" render edge.lua --size 3x3 --samples 8 --alpha -o clear.png
    assert_pixel clear.png 2 1 "255 0 0 64"
}

test_a_recording_gives_a_series_its_length_size_and_parameters() {
    write grey.lua 'fx.param("grey", 0)
function fx.draw() fx.pass{ clear = { fx.params.grey, 0, 0 } } end'
    expect 0 "$RAINBOX" render grey.lua --size 4x2 --set grey=0.2 --time 0.5 --record run.txt -o a.png
    expect 0 "$RAINBOX" render grey.lua --replay run.txt --fps 10 -o 'f%d.png'
    assert_equal "$(echo f*.png)" "f0.png f1.png f2.png f3.png f4.png"
    assert_same_files a.png f4.png
}

test_watch_rewrites_on_every_save_and_outlasts_errors() {
    write scene.lua 'not lua'
    spawn log "$RAINBOX" render scene.lua --size 2x2 --watch -o a.png
    wait_for_text log "scene.lua:1:"
    write scene.lua 'function fx.draw() fx.pass{ clear = { 1, 0, 0 } } end'
    wait_for_text log "wrote 'a.png'"
    write scene.lua 'function fx.draw() error("broken") end'
    wait_for_text log "broken"
    assert_pixel a.png 0 0 "255 0 0"
    write scene.lua 'function fx.draw() fx.pass{ clear = { 0, 1, 0 } } end'
    wait_for_text log "wrote 'a.png'" 2
    assert_pixel a.png 0 0 "0 255 0"
    kill -INT "$pid"
    wait_for_exit "$pid"
    assert_status 130
}

test_a_terminal_gets_a_bar_with_the_time_left() {
    write empty.lua 'function fx.draw() end'
    spawn /dev/null script -qfec "exec '$RAINBOX' render empty.lua --size 64x64 --samples 256 \
        --frames 100000 -o f%d.png" screen
    wait_for_text screen " left"
    assert_matches "$(cat screen)" '\[[#-]+\] +[0-9]+%  frame [0-9]+/100000  [0-9]+:[0-9]{2} left'
}

test_printing_stays_out_of_a_file_sent_to_standard_output() {
    write scene.lua 'print("loaded") function fx.draw() print("drew") fx.pass{ clear = { 1, 0, 0 } } end'
    local render=("$RAINBOX" render scene.lua --size 2x2)
    expect 0 "${render[@]}" -o a.png
    "${render[@]}" -o /dev/stdout 2>printed | cat >piped.png
    assert_same_files piped.png a.png
    assert_equal "$(xargs <printed)" "loaded drew"
    ln -s /dev/fd/1 link.png
    "${render[@]}" -o link.png >redirected.png 2>printed
    assert_same_files redirected.png a.png
    expect 0 "${render[@]}" -o a.png --record /dev/stdout
    assert_matches "$stdout" '^rainbox recording 1'
}

test_watch_follows_the_preset_and_the_recording() {
    write scene.lua 'fx.param("red", 0) fx.param("green", 0)
function fx.draw() fx.pass{ clear = { fx.params.red, fx.params.green, 0 } } end'
    write a.preset $'rainbox preset 1\nred = 0.2'
    write a.replay 'rainbox recording 1'
    spawn log "$RAINBOX" render scene.lua --size 2x2 --watch --preset a.preset --replay a.replay -o a.png
    wait_for_text log "wrote 'a.png'"
    assert_pixel a.png 0 0 "51 0 0"
    write a.preset $'rainbox preset 1\nred'
    wait_for_text log "a.preset:2:"
    write a.preset $'rainbox preset 1\nred = 1'
    wait_for_text log "wrote 'a.png'" 2
    assert_pixel a.png 0 0 "255 0 0"
    write a.replay $'rainbox recording 1\nset green=1'
    wait_for_text log "wrote 'a.png'" 3
    assert_pixel a.png 0 0 "255 255 0"
}

test_a_preset_may_have_spaces_around_its_equals_signs() {
    write scene.lua 'local function show(...) print("<" .. tostring(fx.params[...]) .. ">") end
fx.param("k", 0) fx.param("wet", false) fx.param("sign", "") fx.param("old", "")
fx.param("look", "wax", { choices = { "wax", "ice" } })
for _, name in ipairs { "k", "wet", "look", "sign", "old" } do show(name) end'
    write a.preset $'rainbox preset 1\nk = 0.5\nwet= true\nlook= ice\nsign = Bar 13\nold= kept'
    expect 0 "$RAINBOX" render scene.lua --size 2x2 --preset a.preset -o a.png
    assert_equal "$stderr${stdout//$'\n'/}" '<0.5><true><ice><Bar 13>< kept>'
}
