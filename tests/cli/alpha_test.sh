# shellcheck shell=bash
# `--alpha` saves straight alpha, however it was drawn. Expected values follow from the "over"
# operator: alpha is a + b (1 - a), and colour is (A a + B b (1 - a)) over that.

# render_layers BODY [OPTION...]: `layer` covers the columns from x on, of four.
render_layers() {
    write a.lua "local function layer(pass, blend, color, x)
  pass:fill(fx.shader { blend = blend, fragment = [[uniform vec4 u; uniform float x; out vec4 c;
    void main() { if (gl_FragCoord.x < x) discard; c = u; }]] }, { u = color, x = x or 0 })
end
function fx.draw() $1 end"
    expect 0 "$RAINBOX" render a.lua --size 4x4 --alpha -o a.png "${@:2}"
}

test_blended_draws_keep_their_colour() {
    render_layers 'local pass = fx.pass { clear = { 0, 0, 0, 0 } }
        layer(pass, "alpha", { 1, 1, 1, 0.5 }, 1)
        layer(pass, "premultiplied", { 0.5, 0, 0, 0.5 }, 2)'
    assert_pixel a.png 0 0 "0 0 0 0" 0
    assert_pixel a.png 1 0 "255 255 255 128" 0
    assert_pixel a.png 2 0 "255 85 85 191" 0
}

test_unblended_draws_and_clears_stay_straight_before_and_after_blended_ones() {
    local body='local pass = fx.pass { clear = { 0.2, 0.4, 0.6, 0.2 } }
        layer(pass, "none", { 1, 0, 0, 0.4 }, 1)
        layer(pass, "alpha", { 0, 0, 1, 0.5 }, 2)
        layer(pass, "none", { 0, 0.8, 0, 0.2 }, 3)' samples
    for samples in 1 4; do
        render_layers "$body" --samples $samples
        assert_pixel a.png 0 0 "51 102 153 51" 0
        assert_pixel a.png 1 0 "255 0 0 102" 0
        assert_pixel a.png 2 0 "73 0 182 179" 1
        assert_pixel a.png 3 0 "0 204 0 51" 0
    done
    render_layers 'layer(fx.pass(), "alpha", { 1, 1, 1, 0.5 }) fx.pass { clear = { 1, 0.2, 0, 0 } }'
    assert_pixel a.png 0 0 "255 51 0 0" 0
}

test_added_light_shows_over_nothing() {
    render_layers 'layer(fx.pass(), "add", { 0.4, 0.2, 0, 0 })'
    assert_pixel a.png 0 0 "255 128 0 102" 1
}

test_a_picture_is_transparent_where_nothing_is_drawn_and_keeps_its_tones() {
    local scale body opaque
    for scale in 1 2; do
        body="local picture = require('fx.picture').new { bloom = 0, dither = false, scale = $scale }
            local pass = picture:begin()
            layer(pass, 'alpha', { 0.4, 0.2, 0.1, 0.5 }, 1 * $scale)
            layer(pass, 'none', { 0.4, 0.2, 0.1, 1 }, 3 * $scale)
            picture:finish()"
        render_layers "$body"
        expect 0 "$RAINBOX" render a.lua --size 4x4 -o opaque.png
        opaque=$(png_pixel opaque.png 3 1 | cut -d' ' -f1-3)
        assert_pixel a.png 0 1 "0 0 0 0" 0
        assert_pixel a.png 1 1 "$opaque 128" 2
        assert_pixel a.png 3 1 "$opaque 255" 1
    done
    render_layers 'local picture = require("fx.picture").new { background = { 0, 0, 0 } }
        picture:begin() picture:finish()'
    assert_equal "$(png_pixel a.png 1 1 | cut -d' ' -f4)" 255
}

test_a_world_leaves_out_its_sky_and_keeps_its_ground() {
    write a.lua <<'END'
local world = require("fx.world").new { rain = 0 }
world:ground {}
local camera = fx.camera { position = { 0, 1, 4 }, target = { 0, 1, 0 } }
function fx.draw() world:draw(camera) end
END
    expect 0 "$RAINBOX" render a.lua --size 32x32 --quality low --alpha -o a.png
    assert_pixel a.png 16 14 "0 0 0 0" 0
    assert_equal "$(png_pixel a.png 16 28 | cut -d' ' -f4)" 255
}
