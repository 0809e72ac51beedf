# shellcheck shell=bash disable=SC2154
# `rainbox render` for an editor or a compositor: fx.shot's defaults, quality, ProRes, EXR and shards.

# A plane 3 m off covers the left half with a light of 4, times the time. Each update clears "tank".
write_stage() {
    write stage.lua 'fx.shot { duration = 1, fps = 12 }
local camera = fx.camera { position = { 0, 0, 3 }, far = 50 }
local hdr = fx.texture.new { format = "rgba16f", depth = true }
local tank = fx.texture.new { size = 2, format = "rgba32f" }
local box = fx.mesh.box()
local light = fx.shader { fragment = [[uniform float u_time; out vec4 color;
  void main() { color = vec4(4.0 * u_time, 0.5, 0.25, 1.0); }]] }
function fx.update() fx.pass { target = tank, clear = { fx.tick, 0, 0 }, name = "tank" } end
function fx.draw()
  fx.pass({ target = hdr, camera = camera, clear = { 0, 0, 0 }, name = "scene" })
    :draw(box, light, -5, 0, -0.5, { 10, 10, 1 })
  fx.pass { target = hdr, depth = false, clear = { 9, 9, 9 }, name = "later" }
  fx.pass({ camera = camera }):draw(box, light, -5, 0, -0.5, { 10, 10, 1 })
end'
}

describe() { # VIDEO FIELDS
    ffprobe -v error -count_frames -select_streams v -show_entries "stream=$2" -of csv=p=0 "$1"
}

# exr_value FILE X CHANNEL: of the top row, as ffmpeg reads it. Its planes are green, blue, red, alpha.
exr_value() {
    local planes=gbra size
    local before=${planes%"$3"*}
    ffmpeg -nostdin -v error -y -i "$1" -f rawvideo planes
    size=$(stat -c %s planes)
    od -An -tf4 -N4 -j $((${#before} * size / 4 + 4 * $2)) planes | tr -d ' '
}

test_a_shot_gives_a_video_its_length_and_rate_unless_options_do() {
    write_stage
    expect 0 "$RAINBOX" render stage.lua --size 16x16 -o a.mp4
    assert_equal "$(describe a.mp4 r_frame_rate,nb_read_frames)" "12/1,12"
    expect 0 "$RAINBOX" render stage.lua --size 16x16 --duration 0.25 -o d%d.png
    expect 0 "$RAINBOX" render stage.lua --size 16x16 --time 0.5 --fps 4 -o t%d.png
    expect 0 "$RAINBOX" render stage.lua --size 16x16 -o one.png
    assert_equal "$(echo ./*.png)" "./d0.png ./d1.png ./d2.png ./one.png ./t0.png ./t1.png"
}

test_a_lower_crf_gives_a_larger_video() {
    write noise.frag 'out vec4 color; void main() { color = vec4(fract(sin(gl_FragCoord.x * gl_FragCoord.y) * 99.0)); }'
    local format
    for format in mp4 webm; do
        expect 0 "$RAINBOX" render noise.frag --size 64x64 --frames 1 --crf 2 -o fine.$format
        expect 0 "$RAINBOX" render noise.frag --size 64x64 --frames 1 --crf 51 -o coarse.$format
        (($(stat -c %s fine.$format) > 3 * $(stat -c %s coarse.$format) / 2)) || fail "$format"
    done
}

test_a_mov_is_prores_and_keeps_alpha_odd_sizes_and_sound() {
    write_stage
    echo 'fx.sound.new({ samples = { 0.5, 0.5 } }):play { loop = true }' >>stage.lua
    expect 0 "$RAINBOX" render stage.lua --size 33x17 --time 0.2 --frames 2 --alpha -o a.mov
    assert_equal "$(describe a.mov codec_name,profile,width,height)" "prores,4444,33,17"
    ffmpeg -nostdin -v error -i a.mov -frames:v 1 -pix_fmt rgba frame.png
    assert_pixel frame.png 4 4 "204 128 64 255" 2
    assert_pixel frame.png 30 4 "0 0 0 0" 2
    assert_equal "$(ffmpeg -nostdin -v error -i a.mov -f s16le - | wc -c)" $((2 * 4000 * 4))
    expect 0 "$RAINBOX" render stage.lua --size 33x17 --frames 1 -o b.mov
    assert_equal "$(describe b.mov profile,width,color_space)" "HQ,33,bt709"
}

test_an_exr_holds_a_pass_as_it_left_it_or_its_depth_in_metres() {
    write_stage
    local render=("$RAINBOX" render stage.lua --size 8x8 --time 0.75)
    expect 0 "${render[@]}" --pass scene -o scene.exr
    assert_equal "$(exr_value scene.exr 1 r)" 3
    expect 0 "${render[@]}" --pass scene --depth --samples 4 -o depth.EXR
    assert_near "$(exr_value depth.EXR 1 r)" 3 0.001
    assert_near "$(exr_value depth.EXR 6 r)" 50 0.01
    expect 0 "${render[@]}" --pass tank --fps 120 --frames 2 -o tank%d.exr
    assert_equal "$(exr_value tank0.exr 0 r) $(exr_value tank1.exr 0 r)" "45 45"
    # Two samples, at 0.75 s and a quarter of a second later.
    expect 0 "${render[@]}" --pass scene --fps 1 --frames 1 --samples 2 -o mean%d.exr
    assert_equal "$(exr_value mean0.exr 1 r)" 3.5
    expect 0 "${render[@]}" --alpha -o frame.exr
    assert_near "$(exr_value frame.exr 1 g)" 0.214 0.003 # sRGB's 0.5
    assert_equal "$(exr_value frame.exr 6 a)" 0
}

test_what_cannot_be_delivered_is_refused_by_name() {
    write_stage
    echo old >a.exr
    expect 1 "$RAINBOX" render stage.lua --size 8x8 --pass scnee -o a.exr
    assert_contains "$stderr" "did you mean 'scene'?"
    expect 1 "$RAINBOX" render stage.lua --size 8x8 --time 1 --pass tank --depth -o a.exr
    assert_contains "$stderr" "'tank' has no depth buffer"
    assert_equal "$(cat a.exr)" old
    local case
    for case in "--pass scene -o a.png:needs a .exr" "--depth -o a.exr:name of a pass" \
        "--crf 9 -o a.mov:.mp4 or a .webm" "--crf 0 -o a.mp4:from 1" "--shard 1/2 -o a.mp4:a series" \
        "--shard 0/2 -o %d.png:from 1 to N" "--shard 3/2 -o %d.png:from 1 to N"; do
        # shellcheck disable=SC2086
        expect 2 "$RAINBOX" render stage.lua ${case%:*}
        assert_contains "$stderr" "${case#*:}"
    done
}

test_shards_run_by_gnu_parallel_equal_one_run() {
    write walk.lua 'fx.shot { duration = 0.7, fps = 10 }
fx.param("blue", 0.0)
local state = fx.state { x = 0 }
function fx.update() state.x = (state.x + math.random()) % 1 end
function fx.draw() fx.pass { clear = { state.x, math.random(), fx.params.blue } } end'
    write keys.preset $'rainbox preset 2\nkey blue 0 0\nkey blue 1 1'
    mkdir whole parts
    local render=("$RAINBOX" render walk.lua --size 8x8 --samples 3 --preset keys.preset)
    expect 0 "${render[@]}" -o whole/%02d.png
    expect 0 env HOME="$PWD" parallel --will-cite -q "${render[@]}" --shard {}/3 -o parts/%02d.png ::: 1 2 3
    assert_equal "$(diff -r whole parts)$(find parts -type f | wc -l)" 7
    assert_different_files whole/00.png whole/01.png
    expect 0 "${render[@]}" --shard 2/3 -o %d.png
    expect 0 "${render[@]}" --shard 1/99 -o none%d.png
    assert_equal "$(echo ./*.png)" "./2.png ./3.png"
}

test_shards_warn_of_a_frame_that_builds_on_the_last() {
    write trail.lua 'local trail = fx.texture.new { size = 2, keep = "trail" }
function fx.draw() fx.pass { target = trail, clear = { fx.time, 0, 0 } } end'
    expect 0 "$RAINBOX" render trail.lua --size 8x8 --frames 4 --shard 2/2 -o %d.png
    assert_contains "$stderr" "shards do not match"
}

test_the_samples_of_a_series_know_their_interval_and_read_keys_at_their_times() {
    write say.lua 'fx.param("a", 0.0)
function fx.draw() print(fx.sample_interval, fx.params.a) end'
    write keys.preset $'rainbox preset 2\nkey a 0 0\nkey a 1 800'
    local render=("$RAINBOX" render say.lua --size 8x8 --samples 2 --fps 100 --preset keys.preset)
    expect 0 "${render[@]}" -o %d.png
    assert_equal "$stdout" $'0.0025\t0.0\n0.0025\t2.0'
    expect 0 "${render[@]}" -o still.png
    assert_equal "$stdout" $'0.0\t0.0\n0.0\t0.0'
}
