# shellcheck shell=bash
# The command line itself, and `list` and `bench`.

test_help_and_version() {
    expect 0 "$RAINBOX" --help
    assert_contains "$stdout" 'rainbox render SCENE -o FILE'
    expect 0 "$RAINBOX" test -h
    assert_contains "$stdout" --junit
    assert_lacks "$stdout" --samples
    expect 0 "$RAINBOX" --version
    assert_matches "$stdout" '^rainbox [0-9]+\.[0-9]+\.[0-9]+$'
}

test_bad_usage_exits_2_says_why_and_harms_nothing() {
    write a.lua ''
    write out.png precious
    local case words
    for case in '--size 12|as 1280x720' '--size 0x5|as 1280x720' '--size 99999x5|image_side' '--time -1|--time' \
        '--time nan|--time' '--frames 1.5|whole number' '--frames 2 --duration 1|not both' '--fps 0|--fps' \
        '--seed x|whole number' '--quality best|low, medium or high' '--set a|NAME=VALUE' \
        "--szie 4x4|did you mean '--size'" '--size|needs a value' '--alpha=1|takes no value' \
        '--junit x|has no option' '--allow nowhere|folder' 'b.lua|unexpected argument'; do
        read -ra words <<<"${case%|*}"
        expect 2 "$RAINBOX" render a.lua -o out.png "${words[@]}"
        assert_contains "$stderr" "${case#*|}"
    done
    expect 2 "$RAINBOX"
    expect 2 "$RAINBOX" rendre a.lua
    assert_contains "$stderr" "did you mean 'render'"
    expect 2 "$RAINBOX" render stret -o out.png
    assert_contains "$stderr" "did you mean 'street'"
    assert_equal "$(cat out.png)" precious
}

test_list_shows_the_bundled_scenes_and_their_parameters() {
    expect 0 "$RAINBOX" list
    local part
    for part in hello: pool: melt: street: drop_height= stage= night=false; do
        assert_contains "$stdout" "$part"
    done
    # The list shows those that come before a scene builds anything, which must be all of them.
    local declared
    declared=$(grep -rhoP '^\s*fx\.param\("\K\w+' "$ROOT/scripts/scenes" | sort)
    assert_equal "$(grep -oP '^    \K\w+' <<<"$stdout" | sort)" "$declared"
}

test_a_run_whose_uniforms_change_becomes_one_call_after_64_changes() {
    write a.lua <<'LUA'
local box, big, map = fx.mesh.box(), fx.mesh.sphere{ segments = 64 }, fx.texture.new{ size = 1 }
local shader = fx.shader{ fragment = [[uniform float u_a; uniform int u_i; uniform sampler2D u_t;
out vec4 color; void main() { color = texture(u_t, vec2(u_a, u_i)); }]] }
local paint = require("fx.material").new()
local function run(name, draw)
  local pass = fx.pass{ name = name }
  for i = 1, 200 do draw(pass, i) end
end
function fx.draw()
  run("floats", function(pass, i) pass:draw(box, shader, { u_a = i, u_t = map }) end)
  run("material", function(pass, i) paint.uniforms.u_metallic = i / 200 paint:draw(pass, box) end)
  run("integers", function(pass, i) pass:draw(box, shader, { u_i = i }) end)
  run("large", function(pass, i) pass:draw(big, shader, { u_a = i }) end)
  run("late", function(pass, i) pass:draw(box, shader, { u_a = i, u_typo = i == 150 or nil }) end)
end
LUA
    expect 0 "$RAINBOX" bench a.lua --size 8x8 --frames 1
    for pass in floats:65 material:65 integers:200 large:200 late:65; do
        assert_matches "$stdout" "${pass%:*} +[0-9.]+ +${pass#*:}"$'(\n|$)'
    done
    assert_equal "$stderr" "a.lua:14: warning: no shader drawn with it has the uniform 'u_typo'"
}

test_bench_draws_exactly_its_frames_and_counts_calls() {
    write a.lua <<'LUA'
local box, shader, small = fx.mesh.box(), fx.shader(), fx.texture.new{ size = 4 }
function fx.draw()
  print("frame")
  fx.pass{ target = small, name = 'a "glow"' }:fill(shader)
  local pass = fx.pass{ name = "boxes" }
  for i = 1, 100 do pass:draw(box, shader, i, 0, 0) end
end
LUA
    expect 0 "$RAINBOX" bench a.lua --size 8x8 --frames 9 --json
    assert_equal "$(grep -cx frame <<<"$stdout")" 9
    grep -vx frame <<<"$stdout" >figures.json
    expect 0 lua5.4 -e 'local f = require("dkjson").decode(io.open("figures.json"):read("a"))
        assert(f.frame_ms.p99 >= f.frame_ms.median and f.memory_bytes.gpu > 0)
        print(f.frames, f.draw_calls, f.passes[1].name, f.passes[2].draw_calls)'
    assert_equal "$stdout" $'9\t2\ta "glow"\t1'
    expect 0 "$RAINBOX" bench a.lua --size 8x8 --frames 2
    assert_matches "$stdout" 'boxes +[0-9.]+ +1'
}
