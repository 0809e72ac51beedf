# shellcheck shell=bash
# Shaders from elsewhere on the command line: their messages, and the files around them.

render() { # STATUS SCENE [OPTION...]
    expect "$1" "$RAINBOX" render "$2" --size 8x8 -o out.png "${@:3}"
}

# export_with INPUT STATEMENT: an export whose Image has that input on channel 0.
export_with() {
    write a.json '{"renderpass": [{"type": "image", "inputs": [{"channel": 0, '"$1"'}], "code":
        "void mainImage(out vec4 o, vec2 p) { vec2 uv = p / iResolution.xy; '"$2"' }"}]}'
}

# picture FILE TOP BOTTOM: an 8x8 picture in two colours, each a GLSL vec3's arguments.
picture() {
    mkdir -p "$(dirname "$1")"
    write picture.frag "void mainImage(out vec4 o, vec2 p) { o.rgb = p.y > 4. ? vec3($2) : vec3($3); }"
    expect 0 "$RAINBOX" render picture.frag --size 8x8 -o "$1"
}

test_a_main_image_file_runs_as_users_save_it() {
    mkdir "é x"
    printf '\xef\xbb\xbf// 비\r\nuniform vec3 iResolution;\r\nvoid mainImage(out vec4 o, in vec2 p) {\r\n  o += vec4(p / iResolution.xy, iTime, 0); }' >"é x/A.FRAG"
    render 0 "é x/A.FRAG" --time 0.2
    assert_equal "$stderr" ""
    assert_pixel out.png 0 0 "16 239 51 255"
}

test_a_shader_of_our_own_keeps_its_output_and_includes() {
    write lib/tint.glsl 'vec3 tint() { return vec3(0.2, 0.4, 1.0); }'
    write a.glsl '#include "lib/tint.glsl"
in vec2 v_uv; out vec4 result;
void main() { result = vec4(tint() * step(0.5, v_uv.x), 1.0); }'
    render 0 a.glsl
    assert_pixel out.png 7 0 "51 102 255"
    assert_pixel out.png 0 0 "0 0 0"
}

test_an_include_is_found_from_the_file_that_names_it() {
    write tone.glsl 'float red() { return 1.; }'
    write lib/tone.glsl 'float blue() { return .2; }'
    write lib/all.glsl '#include <tone.glsl>'
    write a.frag '#include "tone.glsl"
#include "lib/all.glsl"
#include "lib/../tone.glsl"
void main() { gl_FragColor = vec4(red(), 0, blue(), 1); }'
    render 0 a.frag
    assert_pixel out.png 0 0 "255 0 51"
}

test_an_export_reads_nothing_outside_the_sandbox() {
    picture secret.png 1,0,0 1,0,0
    mkdir scene
    cd scene || exit
    ln -s ../secret.png link.png
    local name
    for name in ../secret.png "$(realpath ../secret.png)" link.png; do
        export_with "\"type\": \"texture\", \"filepath\": \"$name\"" 'o = texture(iChannel0, uv);'
        render 0 a.json
        assert_contains "$stderr" stand-in
    done
}

test_a_webgl_2_shader_runs() {
    write a.frag '#version 300 es
precision highp float;
in vec2 v_texcoord; out vec4 result;
void main() { result = vec4(v_texcoord, 0, 1); }'
    render 0 a.frag
    assert_pixel out.png 0 0 "16 239 0"
}

test_errors_name_the_file_the_pass_and_the_line() {
    write lib.glsl $'\n\nfloat broken() { return nothing; }'
    write a.frag $'#include "lib.glsl"\nvoid mainImage(out vec4 o, vec2 p) {}'
    render 1 a.frag
    assert_matches "$stderr" '^lib.glsl:3:.*nothing'
    write a.frag $'\n#include "gone.glsl"'
    render 1 a.frag
    assert_matches "$stderr" '^a.frag:2:.*gone.glsl'
    write a.frag 'float helper() { return 1.; }'
    render 1 a.frag
    assert_matches "$stderr" '^a.frag:1: there is no function mainImage or main'

    sed 's/o = 10\./o = nothing/' "$ROOT/tests/lua/shadertoy/counter_api.json" >a.json
    render 1 a.json
    assert_matches "$stderr" '^a.json \(Buffer B\):2:.*nothing'
    sed 's/#define AT/\\n\\nnothing x;\\n&/' "$ROOT/tests/lua/shadertoy/counter_api.json" >a.json
    render 1 a.json
    assert_matches "$stderr" '^a.json \(Common\):3:'
}

test_a_wrong_or_truncated_export_is_named() {
    head -c 300 "$ROOT/tests/lua/shadertoy/counter_api.json" >a.json
    render 1 a.json
    assert_matches "$stderr" '^a.json:[0-9]+: this is not valid JSON'
    local text
    for text in '7' '{} x' '{"Error": "Shader not found"}' '{"renderpass": [3]}' \
        '{"renderpass": [{"type": "image", "code": "", "inputs": [{"channel": 9}]}]}'; do
        write a.json "$text"
        render 1 a.json
        assert_matches "$stderr" '^a.json:[12]: '
    done
    assert_no_file out.png
}

test_a_file_of_several_shaders_lets_the_user_choose() {
    local pass='{"renderpass": [{"type": "image", "code": "void mainImage(out vec4 o, vec2 p) { o.C = 1.; }"}]}'
    write a.json "{\"shaders\": [${pass/C/r}, ${pass/C/g}]}"
    render 0 a.json --set shader=2
    assert_pixel out.png 0 0 "0 255 0"
}

test_a_stand_in_warns_once() {
    local input='"ctype": "texture", "id": 15, "src": "/media/a/0a405623.png"'
    export_with "$input}, {\"channel\": 1, \"sampler\": {\"vflip\": \"true\"}, $input" \
        'o = texture(iChannel0, uv) + texture(iChannel1, uv); o.r = iChannelResolution[0].x / 255.;'
    render 0 a.json --time 0.1
    assert_equal "$(wc -l <<<"$stderr")" 1
    assert_contains "$stderr" "stand-in (grey_noise_small)"
    assert_pixel out.png 0 0 "64 0 0"
}

test_sound_and_video_are_blank_with_a_warning() {
    local kind
    for kind in music video; do
        export_with "\"type\": \"$kind\"" \
            'o = texture(iChannel0, uv).argb; o.gb += vec2(iChannelTime[0], iChannelTime[1]);'
        render 0 a.json --time 0.2
        assert_matches "$stderr" "a.json: warning: $kind input .*, so it is blank"
        assert_pixel out.png 0 0 "255 51 0"
    done
}

# A sine of amplitude 0.01 on bin 64, whose byte in the spectrum is 169.
write_song() {
    mkdir -p "$(dirname "$1")"
    ffmpeg -nostdin -v error -f lavfi -i 'aevalsrc=0.01*sin(2*PI*1500*t):s=44100:d=0.7' "$1"
}

test_music_comes_from_a_local_file() {
    local show='o.rgb = vec3(texelFetch(iCh0.sampler, ivec2(64, 0), 0).r, iCh0.time,'
    show+=' float(iCh0.loaded + iCh1.loaded) * iCh0.size.y / 10.);'
    write_song song.flac
    write a.frag "void mainImage(out vec4 o, vec2 p) { $show }"
    render 0 a.frag --time 1 --set iChannel0=song.flac
    assert_equal "$stderr" ""
    assert_pixel out.png 0 0 "169 77 51"
    export_with '"type": "mic"' "$show"
    render 0 a.json --time 1 --set music=song.flac
    assert_pixel out.png 0 0 "169 77 51"
    export_with '"type": "music", "filepath": "/media/a/tune.mp3", "sampler": {"filter": "mipmap"}' "$show"
    write_song media/a/tune.mp3
    render 0 a.json --time 0.6
    assert_equal "$stderr" ""
    assert_pixel out.png 0 0 "169 153 51" 2
    write media/a/tune.mp3 'not a sound'
    render 1 a.json
    assert_matches "$stderr" "^a.json:1: cannot load '[^']*tune.mp3'"
}

test_a_broken_sound_pass_is_a_warning_with_its_line() {
    write a.json '{"renderpass": [{"type": "image", "code": "void mainImage(out vec4 o, vec2 p) { o.r = 1.; }"},
        {"type": "sound", "code": "\nvec2 mainSound(float time) { return nothing; }"}]}'
    render 0 a.json
    assert_contains "$stderr" "a.json (Sound):2: warning: the Sound pass is not played"
    assert_pixel out.png 0 0 "255 0 0"
}

test_a_local_copy_is_used_either_way_up() {
    picture media/a/photo.png 1,0,0 0,0,1
    local input='"type": "texture", "filepath": "/media/a/photo.png", "sampler": {"vflip": "FLIP"}'
    export_with "${input/FLIP/true}" 'o = texture(iChannel0, uv);'
    render 0 a.json
    assert_equal "$stderr" ""
    assert_pixel out.png 0 0 "255 0 0"

    export_with "${input/FLIP/false}" 'o = texture(iChannel0, uv);'
    mkdir scene
    mv a.json scene
    mv media/a "my copies"
    cd scene || exit
    render 0 a.json --set "media=../my copies"
    assert_equal "$stderr" ""
    assert_pixel out.png 0 0 "0 0 255"
}

test_a_local_cube_map_has_its_faces_in_order() {
    picture sky.png 1,0,0 0,0,1
    write faces.frag 'void mainImage(out vec4 o, vec2 p) { o.g = float(iFrame) / 255.; }'
    expect 0 "$RAINBOX" render faces.frag --size 8x8 --frames 6 -o sky_%d.png
    local input='"ctype": "cubemap", "src": "/media/a/sky.png", "sampler": {"vflip": "FLIP"}'
    local code='o = texture(iChannel0, vec3[](vec3(1,.5,0), vec3(0,1,0), vec3(0,0,-1))[int(p.x) % 3]);'
    export_with "${input/FLIP/false}" "$code"
    render 0 a.json
    assert_pixel out.png 0 0 "255 0 0" 0
    assert_pixel out.png 1 0 "0 2 0" 0
    assert_pixel out.png 2 0 "0 5 0" 0
    export_with "${input/FLIP/true}" "$code"
    render 0 a.json
    assert_pixel out.png 0 0 "0 0 255" 0
    assert_pixel out.png 1 0 "0 3 0" 0
}

test_a_local_volume_keeps_its_order() {
    printf 'BIN\n\2\0\0\0\2\0\0\0\2\0\0\0\1\0\0\0\x0a\x14\x1e\x28\x32\x3c\x46\x50' >v.bin
    export_with '"ctype": "volume", "src": "/media/a/v.bin"' \
        '#define T(x, y, z) texelFetch(iChannel0, ivec3(x, y, z), 0).r\no.rgb = vec3(T(1,0,0), T(0,1,0), T(0,0,1));'
    sed -i 's/#define/\\n&/' a.json
    render 0 a.json
    assert_pixel out.png 0 0 "20 30 50" 0
    truncate -s 25 v.bin
    render 1 a.json
    assert_contains "$stderr" "v.bin:1: this is not a Shadertoy volume"
}

test_a_lone_file_takes_pictures_as_parameters() {
    picture photo.png 1,0,0 0,0,1
    write a.frag 'uniform sampler2D u_tex0; uniform vec2 u_tex0Resolution;
void main() { gl_FragColor = texture2D(u_tex0, gl_FragCoord.xy / u_tex0Resolution); }'
    render 0 a.frag --set u_tex0=photo.png
    assert_equal "$stderr" ""
    assert_pixel out.png 0 0 "255 0 0"
    assert_pixel out.png 0 7 "0 0 255"
    render 1 a.frag --set u_tex0=gone.png
    assert_contains "$stderr" gone.png
}

test_a_lone_file_may_read_a_channel_as_a_cube_map() {
    write a.frag 'void mainImage(out vec4 o, vec2 p) {
    o = vec4(texture(iChannel0, p).r >= 0., texture(iChannel2, vec3(0, 1, 0)).b > .5, 0, 1); }'
    render 0 a.frag
    assert_contains "$stderr" "--set iChannel2=FILE"
    assert_pixel out.png 0 0 "255 255 0"
}

window_shows() { screenshot shot.png && pixel_is shot.png "$@"; }

test_a_buffer_outlives_a_save_and_a_resize() {
    # Only frame 0 paints the buffer, so its red can come from nowhere else.
    write a.json '{"renderpass": [
        {"type": "image", "inputs": [{"channel": 0, "type": "buffer", "id": "4dXGR8"}], "code":
         "void mainImage(out vec4 o, vec2 p) { o = texelFetch(iChannel0, ivec2(p), 0); o.b = 0.; }"},
        {"type": "buffer", "inputs": [{"channel": 0, "type": "buffer", "id": "4dXGR8"}], "code":
         "void mainImage(out vec4 o, vec2 p) { o = iFrame == 0 ? vec4(1, 0, 0, 0) : texelFetch(iChannel0, ivec2(p), 0); }"}]}'
    start_display 320x240
    spawn log "$RAINBOX" run a.json --size 160x120 --fps 10
    wait_until 60 xdotool search --onlyvisible --name ' - rainbox$' windowmove 0 0 windowfocus >/dev/null
    wait_until 60 window_shows 150 60 "255 0 0"
    sed -i 's/vec4(1, 0, 0, 0)/vec4(0, 1, 0, 0)/; s/o.b = 0./o.b = 1./' a.json
    wait_until 60 window_shows 150 60 "255 0 255"
    xdotool search --onlyvisible --name ' - rainbox$' windowsize 320 240
    wait_until 60 window_shows 310 120 "0 0 255"
    assert_pixel shot.png 150 180 "255 0 255"
}

test_samples_smooth_an_edge_through_a_pixel() {
    write a.frag 'void mainImage(out vec4 o, vec2 p) { o.r = step(3.5, p.x); }'
    render 0 a.frag --samples 16
    assert_pixel out.png 2 0 "0 0 0"
    pixel_is out.png 3 0 "160 0 0" 50 || fail "the edge is not half covered: $(png_pixel out.png 3 0)"
}
