# shellcheck shell=bash disable=SC2154
# A model in place of a scene. What the viewer shows is in tests/scenes/viewer_test.lua.

test_a_model_anywhere_renders_with_the_files_that_it_names() {
    mkdir 'my modèls' work
    cp "$ROOT"/tests/lua/models/{house.mtl,quarters.tga} 'my modèls'
    cp "$ROOT/tests/lua/models/house.obj" 'my modèls/HOUSE.OBJ'
    cd work || exit
    expect 0 "$RAINBOX" render '../my modèls/HOUSE.OBJ' --size 64x36 --quality low -o out.png
    assert_lacks "$stderr" quarters
    assert_equal "$(png_size out.png)" 64x36
}

test_list_names_a_models_clips() {
    expect 0 "$RAINBOX" list "$ROOT/tests/lua/models/moving.gltf"
    assert_contains "$stdout" 'clip=linear'
    assert_contains "$stdout" 'eased turn'
}

test_a_broken_model_is_an_error_that_names_it() {
    write broken.glb 'not a model'
    expect 1 "$RAINBOX" render broken.glb --size 64x36 --quality low -o out.png
    assert_contains "$stderr" broken.glb
    assert_no_file out.png
    expect 2 "$RAINBOX" new copy --from broken.glb
    assert_contains "$stderr" 'is a model'
}

test_what_an_fbx_animates_and_we_do_not_is_named() {
    sed 's/"Lcl Scaling"$/"Visibility"/' "$ROOT/tests/lua/models/curves.fbx" >blinking.fbx
    write main.lua 'fx.mesh.load_parts("blinking.fbx")'
    expect 0 "$RAINBOX" render . --size 8x8 -o out.png
    assert_contains "$stderr" "the animation of 'Visibility' is left out"
}

test_the_moving_models_are_what_their_scripts_write() {
    lua5.4 "$ROOT/tests/lua/models/make_curves.lua" text >text.fbx
    assert_same_files text.fbx "$ROOT/tests/lua/models/curves.fbx"
    lua5.4 "$ROOT/tests/lua/models/make_curves.lua" binary >binary.fbx
    assert_same_files binary.fbx "$ROOT/tests/lua/models/curves_binary.fbx"
    lua5.4 "$ROOT/tests/lua/models/make_moving.lua" >made.gltf
    assert_same_files made.gltf "$ROOT/tests/lua/models/moving.gltf"
}

test_the_cache_keeps_what_was_drawn_of_a_pose() {
    cp "$ROOT/tests/lua/models/moving.gltf" .
    write main.lua <<'END'
local thing = require("fx.model").load("moving.gltf", { material = { unlit = true } })
fx.cache("posed", function(pose)
  local target = fx.texture.new({ size = 8 })
  thing:draw(fx.pass({ target = target }), pose)
  return target
end, thing:pose("bend", 0.5))
END
    RAINBOX_CACHE_LOG=1 expect 0 "$RAINBOX" render . --size 8x8 -o out.png
    assert_contains "$stderr" 'fx.cache("posed"): built'
}
