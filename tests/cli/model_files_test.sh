# shellcheck shell=bash disable=SC2154
# Models as other programs write them, and the warnings about what is left out.

# paint FILE RED GREEN BLUE: a TGA of one pixel. Channels are two hex digits.
paint() {
    mkdir -p "$(dirname "$1")"
    printf '\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\30\0%b' "\\x$4\\x$3\\x$2" >"$1"
}

# A triangle for each material, with uv (1, 1) at its first corner.
write_obj() { # MTL_NAME MATERIAL...
    {
        printf 'mtllib %s\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\n' "$1"
        printf 'usemtl %s\nf 1/1 2/1 3/1\n' "${@:2}"
    } >a.obj
}

# Runs Lua for each part of a model, with `m` its material and `d` its mesh's data.
each_part() { # MODEL CODE
    write scene.lua "local function say(...) print((('%.3g '):rep(select('#', ...)):format(...):sub(1, -2))) end
for _, part in ipairs(fx.mesh.load_parts('$1').parts) do
  local m, d = part.material, part.mesh:data()
  $2
end"
    expect 0 "$RAINBOX" render scene.lua --size 1x1 -o /dev/null
}

test_an_mtl_maps_options_place_it_and_are_no_part_of_its_name() {
    paint 'my tile.tga' ff 00 00
    paint '2 2.tga' ff 00 00
    write a.mtl 'newmtl two
map_Kd -s 2 3 my tile.tga
newmtl all
MAP_KD -blendu off -o .5 -.25 0 -mm 0 1 -s 2 3 1 -clamp on -t 0 -imfchan r "my tile.tga"
newmtl number
map_Kd -s 4 1 1 2 2.tga # a comment'
    write_obj a.mtl two all number
    each_part a.obj 'say(d.uvs[1], d.uvs[2], (m.color_map:read():pixel(0, 0)))'
    assert_equal "$stdout$stderr" $'2 3 1\n2.5 2.75 1\n4 1 1'
}

test_an_empty_mtl_leaves_the_model_plain() {
    : >a.mtl
    write_obj a.mtl paint
    each_part a.obj 'print(#d.indices, m.color_map)'
    assert_equal "$stdout" $'3\tnil'
}

test_a_bump_map_counts_if_it_holds_normals_and_other_maps_are_named() {
    paint normals.tga 80 80 ff
    paint heights.tga 80 80 80
    write a.mtl 'newmtl blender
map_Bump -bm 0.5 normals.tga
newmtl older
bump heights.tga
map_Ks shine.tga'
    write_obj a.mtl blender older
    each_part a.obj 'print(m.normal_map and m.normal_scale)'
    assert_equal "$stdout" $'0.5\nnil'
    assert_contains "$stderr" "the bump map 'heights.tga' is left out"
    assert_contains "$stderr" "leaves out 'shine.tga'"
}

test_named_files_are_found_in_any_letter_case_and_the_exact_one_wins() {
    paint maps/tile.tga ff 00 00
    paint maps/Wood.tga ff 00 00
    paint maps/wood.tga 00 ff 00
    write paints.mtl $'newmtl a\nmap_Kd Maps\\Tile.TGA\nnewmtl b\nmap_Kd maps/wood.tga'
    write_obj PAINTS.MTL a b
    each_part a.obj 'say(m.color_map:read():pixel(0, 0))'
    assert_equal "$stdout$stderr" $'1 0 0 1\n0 1 0 1'
}

test_a_gltfs_files_obey_the_sandbox_in_any_spelling() {
    local gltf uri
    gltf=$(cat "$ROOT/tests/lua/models/nodes.gltf")
    sed -n 's/.*octet-stream;base64,\([^"]*\)".*/\1/p' <<<"$gltf" | base64 -d >secret.bin
    write project/scene.lua 'fx.mesh.load("a.gltf")'
    cd project
    for uri in ../secret.bin %2e%2e%2fsecret.bin ../SECRET.bin "$(dirname "$PWD")/secret.bin"; do
        write a.gltf "${gltf%data:application/octet-stream*}$uri\"}]}"
        expect 1 "$RAINBOX" render scene.lua --size 1x1 -o /dev/null
        [[ $uri == *SECRET* ]] || assert_contains "$stderr" "the sandbox refuses"
    done
    expect 0 "$RAINBOX" render scene.lua --size 1x1 -o /dev/null --allow ..
}

test_an_extension_that_is_only_used_is_a_warning_at_the_scenes_line() {
    sed 's/"extensionsUsed": \[/&"ACME_fur", /' "$ROOT/tests/lua/models/nodes.gltf" >a.gltf
    write scene.lua $'\nfx.mesh.load("a.gltf")'
    expect 0 "$RAINBOX" render scene.lua --size 1x1 -o /dev/null
    assert_matches "$stderr" "^scene.lua:2: warning: .*'a.gltf': it uses ACME_fur"
}

test_each_of_very_many_objects_is_a_part_by_its_name() {
    printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\n' >a.obj
    printf 'o brick%s\nf 1 2 3\n' {1..1002} >>a.obj
    each_part a.obj 'print(part.name)'
    assert_equal "$stdout" "$(printf 'brick%s\n' {1..1002})"
}

test_a_spoilt_fbx_clip_is_left_out_by_name() {
    sed 's/a: 50,150/a: nan,150/' "$ROOT/tests/lua/models/rigged.fbx" >a.fbx
    each_part a.fbx 'print(#fx.mesh.load_parts("a.fbx").clips)'
    assert_equal "$stdout" 0
    assert_contains "$stderr" "the clip 'hoist' has a key that is not finite, and is left out"
}

test_a_plys_face_colours_are_named_as_left_out() {
    write a.ply 'ply
format ascii 1.0
element vertex 3
property float x
property float y
property float z
element face 1
property list uchar int vertex_indices
property uchar red
end_header
0 0 0
.5 0 0
0 1 0
3 0 1 2 255'
    each_part a.ply 'say(d.positions[4])'
    assert_equal "$stdout" 0.5
    assert_contains "$stderr" "its faces' colours are left out"
}

test_vertex_colours_stay_as_stored_and_apart() {
    write a.obj 'v 0 0 0 .5 0 0
v 1 0 0 .5 0 0
v 0 1 0 .5 0 0
v 0 0 0 0 0 1
v 0 1 0 0 0 1
v -1 0 0 0 0 1
f 1 2 3
f 4 5 6'
    each_part a.obj 'for _, i in ipairs(d.indices) do say(d.colors[4 * i - 3]) end print(m.srgb_vertex_colors)'
    assert_equal "$stdout" $'0.5\n0.5\n0.5\n0\n0\n0\ntrue'
}
