# shellcheck shell=bash disable=SC2154
# What fx.world refuses or warns of, with the scene's own line.

render() { # STATUS
    expect "$1" "$RAINBOX" render main.lua --size 8x8 --quality "${2:-low}" --time 0.1 -o /dev/null
}

test_a_misspelt_or_fixed_field_of_a_world_is_an_error() {
    for field in rian night; do
        write main.lua "local world = require('fx.world').new {}
world.rain = 3
world.$field = 3"
        render 1
        assert_contains "$stderr" "main.lua:3: a world: unknown field to write '$field' (known: "
    done
}

test_a_thing_added_in_update_is_refused_with_what_to_do() {
    write main.lua "local world = require('fx.world').new { quality = 'low' }
function fx.update()
  world:add(fx.mesh.box())
end"
    render 1
    assert_contains "$stderr" "main.lua:3: world:add: things are added while the scene loads"
    assert_contains "$stderr" "visible = false"
}

test_a_warning_has_the_scenes_file_and_line() {
    write main.lua "
fx.warn('100% wet')"
    render 0
    assert_equal "$stderr" "main.lua:2: warning: 100% wet"
}

# The runtime allows a shader 32 samplers, so one that has room for 16 more has at most 16 itself.
test_a_wet_material_with_every_map_fits_16_samplers_and_names_what_it_leaves_out() {
    write main.lua <<'END'
local world = require("fx.world").new { quality = "medium", skyline = false }
local o, spare, sum = { clearcoat = 1, sheen_color = { 1, 1, 1 }, transmission = 0.5 }, {}, ""
for _, name in ipairs(require("fx.internal.material_maps").NAMES) do
  o[name] = fx.texture.new { size = 1 }
end
for i = 1, 16 do
  spare[i], sum = o.color_map, sum .. ("+ texture(u_spare[%d], m.position.xy)"):format(i - 1)
end
o.hook = "uniform sampler2D u_spare[16]; void material_hook(inout Material m) { m.color += " .. sum .. "; }"
o.uniforms = { u_spare = spare }
world:add(fx.mesh.box(), { material = o, moves = true, position = { 0, 0, 50 } })
world:lamp { position = { 0, 3, 0 }, range = 5 }
world:lamp { position = { 1, 3, 0 } }
world.passes.post, world.passes.rain = false, false
function fx.draw() world:draw(fx.camera { position = { 0, 2, 6 } }) end
END
    render 0
    assert_contains "$stderr" "main.lua:11: warning: fx.material: a shader has 16 samplers, so it leaves out"
    assert_equal "$(grep -c clearcoat_normal_map <<<"$stderr")" 1
}
