# shellcheck shell=bash
# `rainbox inspect`. Lua's inspect_test covers the values themselves.

write_pond() {
    cat >main.lua <<'LUA'
local pond = fx.texture.new { size = { 8, 4 }, format = "rgba16f" }
local water = fx.shader { vertex = "water.vert", fragment = "water.frag" }
local plane = fx.mesh.plane { size = 2 }
fx.param("edge", 0)
fx.param("lift", 1)
function fx.draw()
  local pass = fx.pass { target = pond, name = "pond" }
  for i = 1, 5 do pass:draw(plane, water, { u_edge = i > 3 and fx.params.edge or 0, u_lift = fx.params.lift }) end
end
LUA
    cat >water.vert <<'GLSL'
in vec3 a_position;
uniform float u_lift;
out float v_lift;
void main() {
    v_lift = sqrt(u_lift);
    gl_Position = vec4(a_position.xz, 0.0, 1.0);
}
GLSL
    cat >water.frag <<'GLSL'
uniform float u_edge, u_time;
in float v_lift;
out vec4 color;
float depth(float x) {
    float gap = 8.0 - u_edge - x;
    float root = sqrt(gap);
    return root;
}
void main() {
    float h = u_time + gl_FragCoord.x;
    color = vec4(depth(gl_FragCoord.x), h, v_lift, 1.0);
}
GLSL
}

inspect() { "$RAINBOX" inspect . --size 8x4 "$@" | sed 's|\./||g'; }

test_a_pixel_lists_its_draws_and_a_line_its_variables() {
    write_pond
    inspect --pixel 4,1 --time 2 --set edge=3.25 >draws
    assert_equal "$(grep -c "^main.lua:8: draw [1-5], in pass 'pond' (8x4 rgba16f)$" draws)" 5
    assert_equal "$(grep -c 'float u_edge = 3.25$' draws)" 2
    assert_equal "$(grep -c ': drawn, output (0.5, 6.5, 1, 1)' draws)" 1
    inspect --pixel 4,1 --at water.frag:5 >variables
    assert_equal "$(sed -n 2,4p variables | xargs)" \
        'water.frag:5: in depth, pixel 4,1 float gap = 3.5 float x = 4.5'
    assert_equal "$(inspect --pixel 4,1 --time 0.25 --at water.frag:10 --value 'h * 2.0')" 9.5
    assert_equal "$(inspect --vertex 2 --at water.vert:5 --value v_lift --set lift=16)" 4
}

test_a_value_is_saved_for_every_pixel() {
    write_pond
    inspect --at water.frag:5 --value 'vec3(gap / 7.5, 1, 0)' -o gap.png
    pixel_is gap.png 3 2 "153 255 0"
}

test_a_nan_is_traced_to_its_draw_and_line() {
    write_pond
    assert_equal "$(inspect)" "none of the frame's 5 draws gives NaN"
    assert_equal "$(inspect --set edge=2)" \
        "water.frag:6: NaN at pixel 6,0 of pass 'pond', in draw 4 (main.lua:8), at --time 0"
    assert_equal "$(inspect --set lift=-1)" \
        "water.vert:5: NaN at pixel 0,0 of pass 'pond', in draw 1 (main.lua:8), at --time 0"
}

# 2^16 is the first power of two past a half float, and 2^128 past a full one.
test_a_simulation_is_traced_to_the_tick_that_overflowed() {
    cat >main.lua <<'LUA'
fx.param("format", "r32f")
local now = fx.texture.new { size = 1, format = fx.params.format, keep = "now" }
local next = fx.texture.new { size = 1, format = fx.params.format }
local grow = fx.shader { fragment = [[
  uniform sampler2D u_now;
  out float amount;
  void main() {
    float old = max(texelFetch(u_now, ivec2(0), 0).r, 1.0);
    amount = old * 16.0;
  }
]] }
function fx.update()
  fx.pass({ target = next, name = "grow" }):fill(grow, { u_now = now })
  now:swap(next)
end
LUA
    local where="infinity at pixel 0,0 of pass 'grow', in draw 1 (main.lua:13), at --time"
    assert_equal "$(inspect --time 1)" "main.lua:9: $where 0.533333333"
    assert_equal "$(inspect --time 0.07 --set format=r16f)" "$where 0.07"
}

test_a_bad_question_is_refused() {
    write_pond
    local arguments status
    for arguments in '2 --pixel 3' '2 --pixel -1,0' '2 --value h' '2 --at water.frag:5' \
        '2 --at water.frag:5 --value gap -o gap.gif' '1 --pixel 8,0' '1 --pixel 0,0 --at water.frag:1'; do
        status=0
        # shellcheck disable=SC2086 # several words
        "$RAINBOX" inspect . --size 8x4 ${arguments#? } 2>log || status=$?
        assert_equal "$status $(head -c 9 log)" "${arguments%% *} rainbox: "
    done
}
