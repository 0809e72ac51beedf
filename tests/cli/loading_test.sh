# shellcheck shell=bash disable=SC2154
# Pictures and models as other programs write them, and the files that a model names.

# paint FILE WxH RED GREEN BLUE [OPTION...]: channels are 16-bit expressions of X and Y.
paint() {
    ffmpeg -nostdin -v error -y -f lavfi -i "nullsrc=$2,format=gbrp16,geq=r=$3:g=$4:b=$5" \
        -frames:v 1 "${@:6}" -update 1 "$1"
}

# Runs Lua in a scene, where `sample(texture, "GLSL")` gives the r, g and b of an expression of `t`.
evaluate() {
    write scene.lua "local function sample(texture, expression)
  local kind = expression:find('vec3') and 'samplerCube' or 'sampler2D'
  local target = fx.texture.new{ size = 1, format = 'rgba32f' }
  local code = 'uniform %s t; out vec4 color; void main() { color = texture(t, %s); }'
  fx.pass{ target = target }:fill(fx.shader{ fragment = code:format(kind, expression) }, fx.uniforms{ t = texture })
  return ('%.2f %.2f %.2f'):format(target:read():pixel(0, 0))
end
$1"
    run "$RAINBOX" render scene.lua --size 1x1 -o /dev/null
}

test_pictures_are_upright_repeat_and_keep_their_depth() {
    paint 'ün even.PNG' 3x2 'X*32767' 'Y*65535' 32768 -pix_fmt rgb48be
    paint grey.jpg 9x9 32768 32768 32768 -pix_fmt gray
    paint flat.bmp 3x1 32896 0 65535 -pix_fmt bgr24
    printf '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x93' >sun.hdr
    evaluate 'local deep = fx.texture.load("ün even.PNG", { filter = "nearest" })
print(sample(deep, "vec2(1.1, 0.1)"), ("%.0f"):format(65535 * deep:read():pixel(1, 0)))
print(sample(fx.texture.load("ün even.PNG", { srgb = true }), "vec2(0.5, 0.75)"))
print(sample(fx.texture.load("flat.bmp", { srgb = true }), "vec2(0.5)"))
print(sample(fx.texture.load("grey.jpg"), "vec2(0.5)"))
print(sample(fx.texture.load("sun.hdr", { srgb = true }), "vec2(0.5)"))'
    assert_status 0
    assert_equal "$stdout" $'0.00 1.00 0.50\t32767\n0.21 0.00 0.21\n0.22 0.00 1.00\n0.50 0.50 0.50\n262144.00 131072.00 65536.00'
}

test_a_panorama_and_six_faces_become_cube_maps() {
    paint sky.png 128x64 '(X+0.5)/W*65535' '(Y+0.5)/H*65535' 0 -pix_fmt rgb48be
    local face
    for face in 1 2 3 4 5 6; do
        paint "$face.png" 2x2 'X*65535' 'Y*65535' $((face * 6553)) -pix_fmt rgb48be
    done
    evaluate 'local sky = fx.texture.load("sky.png", { cube = true })
for _, direction in ipairs{ "0, 0, -1", "1, 1, 0", "-1, -1, 0", "0.3, 1, -0.4", "0.3, -1, 0.4", "-0.7265, 0, 1" } do
  print(sample(sky, "vec3(" .. direction .. ")"))
end
local box = fx.texture.load({ "1.png", "2.png", "3.png", "4.png", "5.png", "6.png" }, { filter = "nearest" })
print(sample(box, "vec3(1, 0.5, 0.5)"), sample(box, "vec3(-0.5, -0.5, -1)"))
print(pcall(fx.texture.load, { "1.png", "2.png", "sky.png", "4.png", "5.png", "6.png" }))
print(pcall(fx.texture.load, "1.png", { cube = true }))'
    # Red is 0.5 + atan2(x, -z) / 2 pi, and green is the angle from +y over pi.
    assert_equal "$(head -7 <<<"$stdout" | xargs)" "0.50 0.50 0.00 0.75 0.25 0.00 0.25 0.75 0.00 \
0.60 0.15 0.00 0.90 0.85 0.00 0.10 0.50 0.00 0.00 0.00 0.10 1.00 1.00 0.60"
    assert_contains "$stdout" "'sky.png' is 128x64, but the first is 2x2"
    assert_contains "$stdout" "twice as wide"
}

test_drawing_into_a_loaded_picture_leaves_the_next_load_alone() {
    paint red.png 1x1 65535 0 0
    evaluate 'fx.pass{ target = fx.texture.load("red.png"), clear = { 0, 0, 1 } }
print(sample(fx.texture.load("red.png"), "vec2(0.5)"))'
    assert_equal "$stdout" "1.00 0.00 0.00"
}

test_a_bad_picture_names_the_line_and_the_file() {
    write photo.png 'RIFF....WEBPVP8 '
    write scene.lua $'\nfx.texture.load("photo.png")'
    expect 1 "$RAINBOX" render scene.lua -o a.png
    assert_matches "$stderr" "^scene.lua:2: .*'photo.png'.*WebP"
}

write_triangle() { # OBJ MTL_NAME
    write "$1" "mtllib $2"$'\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3'
}

write_viewer() { # FILE
    write "$1" 'fx.param("model", "a.obj")
local material = fx.mesh.load_parts(fx.params.model).materials[1]
print(("red %.2f"):format(material.color_map and material.color_map:read():pixel(0, 0) or material.color.x))'
}

test_what_a_model_names_obeys_the_sandbox() {
    write_viewer scene/main.lua
    write secret.mtl $'newmtl m\nKd 0.25 0 0'
    paint secret.png 1x1 65535 0 0
    cd scene || return
    write_triangle a.obj ../secret.mtl
    expect 1 "$RAINBOX" render main.lua -o a.png
    assert_contains "$stderr" "sandbox refuses to read '../secret.mtl'"
    expect 0 "$RAINBOX" render main.lua --size 1x1 --allow .. -o a.png
    assert_equal "$stdout" "red 0.25"
    write_triangle a.obj a.mtl
    write a.mtl $'newmtl m\nmap_Kd ../secret.png'
    expect 1 "$RAINBOX" render main.lua -o a.png
    assert_contains "$stderr" "sandbox refuses to read '../secret.png'"
}

test_a_model_given_by_set_reads_beside_itself_and_no_further() {
    write_viewer scene/main.lua
    write_triangle 'my models/é.obj' 'my things.mtl'
    write 'my models/my things.mtl' $'newmtl m\nmap_Kd maps\\wood.png'
    mkdir 'my models/maps'
    paint 'my models/maps/wood.png' 1x1 65535 0 0
    write secret.mtl 'newmtl m'
    write_triangle 'my models/greedy.obj' ../secret.mtl
    cd scene || return
    expect 0 "$RAINBOX" render main.lua --size 1x1 --set 'model=../my models/é.obj' -o a.png
    assert_equal "$stdout" "red 1.00"
    expect 1 "$RAINBOX" render main.lua --set 'model=../my models/greedy.obj' -o a.png
    assert_contains "$stderr" "sandbox refuses"
}

test_what_a_model_names_is_watched_even_when_missing_or_cached() {
    write_viewer scene.lua
    write_triangle a.obj b.mtl
    spawn log "$RAINBOX" render scene.lua --size 1x1 --watch -o a.png
    wait_for_text log "wrote" 1
    assert_contains "$(cat log)" "cannot find 'b.mtl'"
    write b.mtl $'newmtl m\nKd 0.25 0 0'
    wait_for_text log "red 0.25"
    echo >>scene.lua
    wait_for_text log "red 0.25" 2
    write b.mtl $'newmtl m\nmap_Kd wood.png'
    wait_for_text log "cannot find 'wood.png'"
    paint next.png 1x1 0 0 0
    mv next.png wood.png
    wait_for_text log "red 0.00"
    paint next.png 1x1 65535 0 0
    mv next.png wood.png
    wait_for_text log "red 1.00"
}

test_a_gltf_reads_its_buffer_from_an_escaped_name() {
    local gltf
    gltf=$(cat "$ROOT/tests/lua/models/nodes.gltf")
    sed -n 's/.*octet-stream;base64,\([^"]*\)".*/\1/p' <<<"$gltf" | base64 -d >'the data.bin'
    write a.gltf "${gltf%data:application/octet-stream*}the%20data.bin\"}]}"
    evaluate 'print(fx.mesh.load("a.gltf"):counts())'
    assert_equal "$stdout" $'9\t3'
    truncate -s 50 'the data.bin'
    evaluate 'fx.mesh.load("a.gltf")'
    assert_status 1
    assert_contains "$stderr" "cannot load 'a.gltf'"
}

test_no_large_library_is_loaded_until_a_model_is() {
    assert_lacks "$(ldd "$RAINBOX")" draco
    assert_lacks "$(ldd "$RAINBOX")" meshopt
    assert_lacks "$(ldd "$RAINBOX")" assimp
}
