# shellcheck shell=bash
# `rainbox run` in a real window, which fills a display of its own.

# open_window WxH ARGUMENT...: logs to the file `log`, and sets $window.
open_window() {
    local size=$1
    shift
    start_display "$size"
    spawn log "$RAINBOX" run --size "$size" "$@"
    wait_until 60 find_window
    xdotool windowfocus --sync "$window"
}
find_window() { window=$(xdotool search --onlyvisible --name ' - rainbox$' 2>/dev/null); }

window_shows() { screenshot shot.png && pixel_is shot.png "$@"; } # X Y "R G B" [TOLERANCE]
wait_for_pixel() { wait_until 60 window_shows "$@"; }
last_line_is() { [[ $(tail -n 1 log) == "$1" ]]; }
wait_for_line() { wait_until 60 last_line_is "$1"; }
click() { xdotool mousemove "$1" "$2" click 1; }
drag() { xdotool mousemove "$1" "$2" mousedown 1 mousemove "$3" "$4" mouseup 1; }

quit_window() {
    kill -INT "$pid"
    wait_for_exit "$pid"
    assert_equal "$status" 130
}

# Says once that it runs, and whether its state has counted every tick.
counting_scene() {
    cat <<LUA
local state, said = fx.state { ticks = 0 }, false
function fx.update()
  state.ticks = state.ticks + 1
  if not said then print("version $1", state.ticks == fx.tick and "whole" or "LOST") end
  said = true
end
function fx.draw() fx.pass { clear = { 0, 0, 1 } } end
LUA
}

# Prints its tick and its sum, which gains STEP a tick, in every frame.
summing_scene() {
    cat <<LUA
local state = fx.state { sum = 0 }
print("step $1")
function fx.update() state.sum = state.sum + $1 end
function fx.draw() print(fx.tick .. " " .. state.sum) end
LUA
}

test_without_a_display_run_says_so_in_one_line() {
    write scene.lua ''
    expect 1 "$RAINBOX" run scene.lua
    assert_matches "$stderr" '^rainbox: there is no display[^'$'\n'']*$'
}

test_a_recording_can_go_down_a_named_pipe() {
    write scene.lua 'function fx.draw() end'
    mkfifo pipe
    start_display
    spawn run.replay cat pipe
    expect 0 timeout 60 "$RAINBOX" scene.lua --size 64x48 --frames 2 --record pipe
    wait_for_exit "$pid"
    assert_equal "$(head -n 1 run.replay)" 'rainbox recording 1'
}

test_a_run_of_a_given_length_ends_and_is_recorded() {
    write scene.lua 'print(fx.quality) function fx.draw() fx.pass{ clear = { fx.tick / 255, 0, 0 } } end'
    start_display
    export LIBGL_ALWAYS_SOFTWARE=1 # only Mesa obeys it, so ask who draws
    expect 0 "$RAINBOX" bench scene.lua --size 8x8 --frames 1
    if [[ $stdout == *llvmpipe* ]]; then quality=low; else quality=high; fi
    expect 0 "$RAINBOX" scene.lua --size 64x48 --time 1 --frames 6 --seed 5 --record run.replay
    assert_equal "$stdout" "$quality"
    assert_equal "$(head -n 5 run.replay)" \
        $'rainbox recording 1\nseed 5\nsize 64x48\nquality '"$quality"$'\nticks 65'
    expect 0 "$RAINBOX" run scene.lua --size 64x48 --frames 1 --quality medium
    assert_equal "$stdout" medium
    expect 2 "$RAINBOX" run scene.lua --size 64x48 --set nothing=1
    expect 1 "$RAINBOX" run scene.lua --record missing/run.replay
    write scene.lua 'function fx.update() assert(fx.tick < 3, "late") end'
    expect 1 "$RAINBOX" run scene.lua --size 64x48 --frames 6
    assert_matches "$stderr" '^scene.lua:1: late'
}

test_every_way_of_saving_reloads_and_keeps_the_state() {
    mkdir real
    counting_scene 0 >real/scene.lua
    ln -s real/scene.lua scene.lua
    open_window 64x48 scene.lua
    wait_for_text log 'version 0'
    counting_scene 1 >scene.lua # through the link
    wait_for_text log 'version 1'
    counting_scene 2 >new && mv new real/scene.lua # behind the link
    wait_for_text log 'version 2'
    counting_scene 3 >new && mv new scene.lua # over the link
    wait_for_text log 'version 3'
    counting_scene 4 | dd of=scene.lua conv=notrunc status=none # in place, at the same size
    wait_for_text log 'version 4'
    : >scene.lua
    wait_for_text log 'half written'
    counting_scene 5 >scene.lua
    wait_for_text log 'version 5'
    rm scene.lua
    wait_for_text log "cannot find 'scene.lua'"
    counting_scene 6 >scene.lua
    wait_for_text log 'version 6'
    local first second
    first=$(counting_scene 7) second=$(counting_scene 8)
    echo "$first" >scene.lua && echo "$second" >scene.lua
    wait_for_text log 'version 8'
    counting_scene '" .. require "a" .. require "b" .. "' >scene.lua
    write a.lua 'return "many "' && write b.lua 'return "files"'
    wait_for_text log 'version many files'
    assert_lacks "$(cat log)" LOST
}

test_a_scene_broken_from_the_start_recovers_file_by_file() {
    write scene.lua <<'LUA'
require "part"
local uniforms = fx.uniforms { u_image = fx.texture.load("image.png") }
local shader = fx.shader { fragment = "tint.frag" }
function fx.draw() fx.pass():fill(shader, uniforms) end
LUA
    write tint.frag <<'GLSL'
#include "tint.glsl"
uniform sampler2D u_image;
out vec4 color;
void main() { color = TINT * texture(u_image, vec2(0.5)); }
GLSL
    open_window 320x240 scene.lua
    wait_for_text log 'scene.lua:1:'
    wait_for_pixel 100 9 '255 123 123' # the overlay's border
    write part.lua ''
    wait_for_text log 'scene.lua:2:'
    ffmpeg -nostdin -v error -f lavfi -i color=white:4x4,format=rgb24 -frames:v 1 image.png
    wait_for_text log 'tint.frag:1:'
    write tint.glsl 'const vec4 TINT = oops;'
    wait_for_text log 'tint.glsl:1:'
    write tint.glsl 'const vec4 TINT = vec4(0, 1, 0, 1);'
    wait_for_pixel 100 9 '0 255 0' 4
}

test_an_error_in_update_stops_on_the_last_picture_and_a_save_resumes() {
    counting_scene 1 | sed 's/said = true/& assert(not fx.input.pressed("x"), "boom")/' >scene.lua
    open_window 320x240 scene.lua
    wait_for_text log 'version 1'
    xdotool key x
    wait_for_text log 'scene.lua:5: boom'
    wait_for_pixel 100 9 '255 123 123'
    assert_pixel shot.png 100 235 '0 0 255'
    counting_scene 2 >scene.lua
    wait_for_text log $'version 2\twhole'
    wait_for_pixel 100 9 '0 0 255'
}

test_an_endless_loop_is_stopped_and_the_next_save_recovers() {
    counting_scene 1 >scene.lua
    open_window 64x48 scene.lua --limit callback_time=0.2
    wait_for_text log 'version 1'
    write scene.lua 'function fx.update() while true do end end'
    wait_for_text log 'scene.lua:1:'
    counting_scene 2 >scene.lua
    wait_for_text log $'version 2\twhole'
}

test_keys_step_through_time_and_replay_on_save() {
    summing_scene 1 >scene.lua
    open_window 64x48 scene.lua
    xdotool key F6 F5
    wait_for_line '0 0'
    xdotool key shift+F8 F8 F8
    wait_for_line '62 62'
    xdotool key F7
    wait_for_line '61 61'
    summing_scene 100 >scene.lua
    wait_for_text log 'step 100'
    wait_for_line '61 61'
    assert_equal "$(grep -c 'step 100' log)" 1 # the trial is silent
    xdotool key F8
    wait_for_line '62 161'
    xdotool key F4 F8 # the step shows that the keys arrived before the save
    wait_for_line '63 261'
    summing_scene 2 >scene.lua
    wait_for_line '63 126'
}

test_a_long_replay_can_be_interrupted() {
    summing_scene 1 >scene.lua
    open_window 64x48 scene.lua --time 1000000
    xdotool key Escape
    wait_for_text log 'rainbox: stopped'
    xdotool key F5 F8
    wait_for_line '1 1'
    quit_window
}

test_a_click_is_the_scenes_and_a_drag_is_the_cameras() {
    write scene.lua <<'LUA'
local camera = fx.camera { position = { 0, 0, 5 } }
function fx.update()
  local mouse = fx.input.mouse
  if fx.input.pressed("mouse_left") then print(("click %.2f %.2f"):format(mouse.x, mouse.y)) end
  for _, key in ipairs { "a", "space", "left", "tab", "escape" } do
    if fx.input.pressed(key) then print(key) end
  end
end
function fx.draw()
  local turned = camera:view():inverse():point({ 0, 0, 0 }).x < -1
  fx.pass { clear = { turned and 1 or 0, 0, 1 } }
end
LUA
    open_window 640x400 scene.lua
    wait_for_pixel 100 100 '0 0 255'
    drag 100 200 200 200
    wait_for_pixel 100 100 '255 0 255'
    click 500 20 # on the panel
    click 160 100
    xdotool key a space Left Tab Escape
    wait_for_line escape
    assert_equal "$(sort log | xargs)" 'a click 0.25 0.75 escape left space tab'
}

test_the_panel_sets_parameters_saves_presets_and_stays_out_of_screenshots() {
    write scene.lua <<'LUA'
fx.param("red", 0, { min = 0, max = 1 })
fx.param("green", false)
function fx.draw() fx.pass { clear = { fx.params.red, fx.params.green and 1 or 0, 1 } } end
LUA
    open_window 640x400 scene.lua
    wait_for_pixel 100 100 '0 0 255'
    drag 450 92 639 92
    click 604 111
    wait_for_pixel 100 100 '255 255 255'
    click 600 92
    wait_for_pixel 600 92 '11 14 19' 12 # the field is open
    xdotool type 0.2 && xdotool key Return
    wait_for_pixel 100 100 '51 255 255'
    click 550 69
    wait_for_pixel 520 69 '11 14 19' 12 # it asks for a name
    xdotool key Return
    wait_for_text log 'wrote scene_1.preset'
    xdotool key F12
    wait_for_text log 'wrote scene_1.png'
    assert_pixel scene_1.png 500 20 '51 255 255'
    xdotool key F2
    wait_for_pixel 500 20 '51 255 255'
    expect 0 "$RAINBOX" render scene.lua --preset scene_1.preset --set green=false --size 4x4 -o a.png
    assert_pixel a.png 0 0 '51 0 255'
}

test_one_key_writes_a_passing_test_and_overwrites_nothing() {
    write 'my "pond"/main.lua' <<'LUA'
local state = fx.state { presses = 0 }
function fx.update()
  if fx.input.pressed("space") then state.presses = state.presses + 1 print("press") end
end
function fx.draw() print(fx.width) fx.pass { clear = { state.presses / 5, fx.time % 1, 0 } } end
LUA
    write 'my "pond"/my "pond"_1_test.lua' '-- mine'
    open_window 64x48 'my "pond"' --record run.replay
    xdotool key space
    wait_for_text log press
    xdotool windowsize "$window" 40 30
    wait_for_text log 40
    xdotool key F10
    wait_for_text log 'wrote my "pond"/my "pond"_2_test.lua'
    quit_window
    assert_equal "$(cat 'my "pond"/my "pond"_1_test.lua')" '-- mine'
    expect 0 "$RAINBOX" test 'my "pond"/my "pond"_2_test.lua'
    local snapshot='my "pond"/snapshots/my "pond"_2_test/end.png'
    assert_equal "$(png_size "$snapshot")" 40x30
    assert_matches "$(png_pixel "$snapshot" 0 0)" '^51 '
    assert_contains "$(cat run.replay)" ' down space'
    sed -i 's/presses + 1/presses + 2/' 'my "pond"/main.lua'
    expect 1 "$RAINBOX" test 'my "pond"/my "pond"_2_test.lua'
}

test_a_broken_panel_leaves_the_scene_running() {
    mkdir -p copy/build
    cp -r "$ROOT"/{scripts,shaders,assets} copy
    cp "$RAINBOX" copy/build/rainbox
    write copy/scripts/tools/panel/main.lua 'return function() error("no panel") end'
    counting_scene 1 >scene.lua
    RAINBOX=$PWD/copy/build/rainbox open_window 640x400 scene.lua
    wait_for_text log 'going on without the panel'
    counting_scene 2 >scene.lua
    wait_for_text log $'version 2\twhole'
    wait_for_pixel 500 20 '0 0 255'
}

test_a_recording_outlives_a_hang_up_a_crash_and_the_display() {
    write scene.lua 'function fx.update() if fx.input.pressed("space") then print("press") end end'
    start_display 64x48
    ulimit -c 0
    local ending
    for ending in HUP ABRT display; do
        rm -f log run.replay
        # Xlib exits without freeing anything.
        [[ $ending != display ]] || export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0
        spawn log env --default-signal=HUP "$RAINBOX" scene.lua --size 64x48 --record run.replay
        wait_until 60 find_window
        xdotool windowfocus --sync "$window" key space
        wait_for_text log press
        if [[ $ending == display ]]; then stop_display; else kill "-$ending" "$pid"; fi
        wait_for_exit "$pid"
        assert_contains "$ending: $(cat run.replay)" ' down space'
        assert_equal "$(find . -name '.rainbox*')" ""
    done
}

test_shift_alone_forgets_nothing_and_reaches_the_scene_with_another_key() {
    write scene.lua <<'LUA'
local state = fx.state { keys = "" }
function fx.update()
  for _, key in ipairs { "space", "a" } do
    local shift = fx.input.down("left shift") and "shift+" or ""
    if fx.input.pressed(key) then state.keys = state.keys .. " " .. shift .. key end
  end
end
function fx.draw() print(fx.tick .. state.keys) end
LUA
    # With no checkpoints, only the journal can bring the space back.
    open_window 64x48 scene.lua --limit checkpoint_memory=1
    xdotool key F6 F5
    wait_for_line 0
    xdotool key shift+F8
    wait_for_line 60
    xdotool key space F8
    wait_for_line "61 space"
    xdotool key shift+F7
    wait_for_line 1
    xdotool key Control_L Alt_L shift+F8
    wait_for_line "61 space"
    xdotool key shift+F7
    wait_for_line 1
    xdotool keydown Shift_L key a F8 keyup Shift_L
    wait_for_line "61 shift+a"
}

test_a_working_folder_that_is_deleted_and_made_again_still_reloads() {
    mkdir pond
    counting_scene 1 >pond/main.lua
    start_display 64x48
    spawn log env -C pond "$RAINBOX" . --size 64x48 --record run.replay
    wait_for_text log 'version 1'
    rm -r pond
    wait_for_text log 'cannot find'
    mkdir pond
    counting_scene 2 >pond/main.lua
    wait_for_text log $'version 2\twhole'
    quit_window
    assert_file pond/run.replay
}

test_a_recording_is_saved_even_if_the_program_is_too_stuck_to_stop() {
    write scene.lua 'function fx.update()
  if fx.tick == 3 then print("stuck\n" .. ("x"):rep(1 << 21)) end
end'
    start_display 64x48
    mkfifo unread
    exec 4<>unread
    spawn unread "$RAINBOX" scene.lua --size 64x48 --record run.replay
    local line=
    until [[ $line == stuck ]]; do read -r -t 60 -u 4 line; done
    kill -TERM "$pid"
    wait_for_exit "$pid"
    assert_status 143
    assert_contains "$(cat run.replay)" 'ticks 2'
}

test_a_flight_keeps_its_keys_from_the_scene_and_is_copied_as_lua() {
    write scene.lua <<'LUA'
local camera = fx.camera { position = { 0, 0, 1 } }
function fx.update() if fx.input.pressed("w") or fx.input.pressed("x") then print("key") end end
function fx.draw()
  local passed = camera:view():inverse():point({ 0, 0, 0 }).z < 0
  fx.pass { clear = { passed and 1 or 0, 0, 1 } }
end
LUA
    open_window 320x240 scene.lua
    wait_for_pixel 100 50 '0 0 255'
    xdotool key shift+F2 keydown Shift_L keydown w
    wait_for_pixel 100 50 '255 0 255'
    xdotool keyup w keyup Shift_L key ctrl+c Escape x
    wait_for_line key
    assert_matches "$(cat log)" '^rainbox: copied fx.camera \{ position = \{ 0, 0, -[^k]*key$'
}
