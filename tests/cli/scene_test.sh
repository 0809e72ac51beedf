# shellcheck shell=bash
# A scene's callbacks, clock, state and parameters, through the command line.

draw() { "$RAINBOX" render "$@" --size 8x4 -o out.png; }

test_a_frame_follows_the_updates_that_its_time_allows() {
    write a.lua <<'LUA'
print("load", fx.tick, fx.time)
function fx.update(dt) assert(dt == 1 / 60 and fx.time == fx.tick / 60) end
function fx.draw() print(("%d@%.3f"):format(fx.tick, fx.time)) end
LUA
    expect 0 "$RAINBOX" render a.lua --size 8x4 --time 0.1 --fps 25 --frames 3 -o 'f%d.png'
    assert_equal "$(xargs <<<"$stdout")" "load 0 0.0 6@0.100 8@0.140 10@0.180"
}

test_the_screen_holds_what_the_shader_wrote() {
    write a.lua <<'LUA'
local shader = fx.shader{ fragment = [[
in vec2 v_uv;
uniform float u_time;
out vec4 color;
void main() { color = vec4(v_uv, u_time, 0.0); }]] }
function fx.draw() fx.pass{}:fill(shader) end
LUA
    expect 0 draw a.lua --time 0.2
    assert_pixel out.png 0 0 "16 223 51 255"
}

test_each_frame_starts_from_a_cleared_screen() {
    write a.lua 'function fx.draw() if fx.tick == 0 then fx.pass{ clear = { 1, 0, 0 } } end end'
    expect 0 "$RAINBOX" render a.lua --size 8x4 --frames 3 -o 'f%d.png'
    assert_pixel f0.png 0 0 "255 0 0"
    assert_pixel f1.png 0 0 "0 0 0"
    assert_pixel f2.png 0 0 "0 0 0"
}

test_misuse_of_fx_names_the_line() {
    local case
    for case in 'fx.udpate = print|cannot set fx.udpate' 'fx.mesh = {}|cannot set fx.mesh' \
        'fx.time = 1|cannot set fx.time' 'fx.draw = 1|must be a function' \
        'fx.pass{}|only fx.draw has a screen' 'fx.input.down("spcae")|did you mean '\''space' \
        'fx.params.a = 1|read-only' 'function fx.draw() fx.param("a", 1) end|while loading' \
        'fx.state{ a = { print } }|fx.state.a[1]' \
        'local s = fx.state("s", {}) function fx.update() s.mesh = fx.mesh.box() end|fx.state("s").mesh' \
        'local p function fx.draw() p = p or fx.pass{} p:fill(fx.shader()) end|this pass ended'; do
        write a.lua $'\n'"${case%|*}"
        expect 1 "$RAINBOX" render a.lua --size 8x4 --frames 2 -o 'f%d.png'
        assert_matches "$stderr" '^a\.lua:2: '
        assert_contains "$stderr" "${case#*|}"
    done
}

test_parameters_take_their_defaults_type() {
    write a.lua <<'LUA'
fx.param("gain", 1, { min = 0, max = 10 })
fx.param("stage", 1, { step = 1 })
fx.param("night", false)
fx.param("look", "wax", { choices = { "wax", "ice" } })
fx.param("tint", { 1, 1, 1 })
local p = fx.params
print(p.gain, p.stage, p.night, p.look, p.tint.y)
LUA
    expect 0 draw a.lua --set gain=2.5 --set stage=3 --set night=true --set look=ice --set tint=0,0.25,1
    assert_equal "$(xargs <<<"$stdout")" "2.5 3 true ice 0.25"
    local case
    for case in 'gain=11|from 0 to 10' 'gain=nan|a number' 'stage=1.5|a whole number' 'night=maybe|true or false' \
        'look=lava|one of wax, ice' 'tint=1,2|3 numbers' "nigth=true|did you mean 'night'? known: gain, stage"; do
        expect 2 draw a.lua --set "${case%|*}"
        assert_contains "$stderr" "${case#*|}"
    done
    expect 0 "$RAINBOX" list a.lua
    assert_matches "$stdout" 'gain=1 +\(0 to 10\)'
}

test_a_uniform_that_no_shader_has_warns_once() {
    write a.lua <<'LUA'
local a = fx.shader{ fragment = "uniform float u_a; out vec4 c; void main() { c = vec4(0); }" }
local b = fx.shader{ fragment = "uniform float u_b; out vec4 c; void main() { c = vec4(u_b); }" }
local u = fx.uniforms{ u_a = 1, u_b = 1 }
u.u_typo = 1
function fx.draw()
  local pass = fx.pass{}
  pass:fill(a, u)
  pass:fill(b, u)
  pass:fill(b, { u_typo = 1 })
end
LUA
    expect 0 "$RAINBOX" render a.lua --size 8x4 --frames 3 -o 'f%d.png'
    assert_equal "$stderr" "a.lua:4: warning: no shader drawn with it has the uniform 'u_typo'"
}

test_paths_resolve_from_the_file_that_names_them() {
    write 'my scène/main.lua' 'print(fx.read("name.txt"), require "parts.inner")'
    write 'my scène/parts/inner.lua' 'return fx.read("name.txt")'
    printf '\xef\xbb\xbfouter' >'my scène/name.txt'
    printf 'inner' >'my scène/parts/name.txt'
    expect 0 draw 'my scène'
    assert_matches "$stdout" $'^outer\tinner'
}

test_a_beginners_slips_say_what_to_write() {
    local case
    for case in "fx.pass().draw(fx.mesh.box(), fx.shader())|write ':draw', with a colon" \
        "fx.mesh.box().bounds()|write ':bounds', with a colon" \
        'fx.pass():draw(fx.mesh.box(), require("fx.material").new())|material:draw(pass, mesh)' \
        "fx.shader{ fragment = 'out vec4 c; void main() { c = vec4(u_time); }' }|'uniform float u_time;'" \
        "fx.shader{ fragment = 'out vec4 c; void main() { c = v_uv.xyxy; }' }|'in vec2 v_uv;'"; do
        write a.lua "function fx.draw() ${case%|*} end"
        expect 1 draw a.lua
        assert_matches "$stderr" '^a.lua:1: '
        assert_contains "$stderr" "${case#*|}"
    done
}

test_a_global_callback_is_a_warning_unless_the_scene_has_its_own() {
    write a.lua $'\nfunction draw() end'
    expect 0 draw a.lua
    assert_equal "$stderr" "a.lua:2: warning: nothing calls 'draw'; write 'function fx.draw'"
    write a.lua 'function draw() end fx.draw = draw'
    expect 0 draw a.lua
    assert_equal "$stderr" ""
}
