# shellcheck shell=bash disable=SC2154
# Sound and OSC in a real window. SDL's disk driver stands in for the device.

write_hum() {
    write hum.lua 'local hum = fx.sound.new { samples = { 0.5 } }
function fx.update() if fx.tick == 2 then hum:play { loop = true } end end'
}

# last_sample_is VALUE: the latest that the device has written.
last_sample_is() { [[ $(tail -c 4 device.raw 2>/dev/null | od -An -tf4 | xargs) == "$1" ]]; }

test_a_window_plays_at_half_the_level_and_shift_f6_mutes_it() {
    write_hum
    start_display
    spawn log env SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=device.raw "$RAINBOX" hum.lua --size 640x480
    wait_until 60 last_sample_is 0.25
    xdotool search --onlyvisible --name ' - rainbox$' windowfocus --sync
    xdotool key shift+F6
    wait_until 60 last_sample_is 0
    wait_for_text log "sound is off"
    xdotool key shift+F6
    wait_until 60 last_sample_is 0.25
}

test_without_a_device_it_runs_on_and_says_so_once_and_a_silent_scene_asks_for_none() {
    write_hum
    write silent.lua 'function fx.draw() end'
    start_display
    export SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=no/such/folder
    expect 0 "$RAINBOX" hum.lua --size 64x48 --frames 10
    assert_equal "$(grep -c 'there is no sound device' <<<"$stderr")" 1
    expect 0 "$RAINBOX" silent.lua --size 64x48 --frames 3
    assert_equal "$stderr" ""
}

# send BYTES: one datagram, to the port that this test's window has opened.
send() {
    printf '%b' "$1" >packet
    cat packet >"/dev/udp/127.0.0.1/$port"
}

test_osc_sets_parameters_on_loopback_and_is_recorded() {
    write scene.lua 'fx.param("rain", 2, { min = 0, max = 50 })
fx.param("look", "ice", { choices = { "ice", "wax" } })
fx.param("file", "")
local said
function fx.draw()
  local line = fx.params.rain .. " " .. fx.params.look .. " <" .. fx.params.file .. ">"
  if line ~= said then print(line) end
  said = line
end'
    start_display
    spawn log "$RAINBOX" scene.lua --size 64x48 --osc 0 --record run.replay
    wait_for_text log "2 ice"
    port=$(sed -n 's/^rainbox: listening for OSC on 127.0.0.1://p' log)
    assert_matches "$port" '^[1-9][0-9]*$'
    send '/rain\x00\x00\x00,f\x00\x00\x41\x44\x00\x00'
    wait_for_text log "12.25 ice"
    send '/rian\x00\x00\x00,i\x00\x00\x00\x00\x00\x01'
    send '/rian\x00\x00\x00,i\x00\x00\x00\x00\x00\x02'
    send 'noise'
    send '/file\x00\x00\x00,s\x00\x00a\x00\x00\x00'
    send '/rain\x00\x00\x00,i\x00\x00\x00\x00\x01\x00'
    send '/look\x00\x00\x00,s\x00\x00wax\x00'
    wait_for_text log "50 wax <>"
    assert_equal "$(grep -c "warning: OSC:.*'rian'" log)" 1
    assert_contains "$(cat log)" "'file' is free text"
    expect 1 "$RAINBOX" scene.lua --osc "$port"
    assert_contains "$stderr" "--osc: cannot listen on 127.0.0.1:$port"
    kill -INT "$pid"
    wait_for_exit "$pid"
    assert_contains "$(cat run.replay)" "12.25"
    expect 0 "$RAINBOX" render scene.lua --replay run.replay --time 100 -o out.png
    assert_equal "$stdout" "50 wax <>"
    expect 2 "$RAINBOX" scene.lua --osc 70000
}
