# shellcheck shell=bash disable=SC2154
# `rainbox render` to films, which are checked by decoding them.

# Strong colours, since a wrong matrix leaves greys alone. The right half is see-through.
write_flag() {
    write flag.lua 'local shader = fx.shader{ fragment = [[
in vec2 v_uv; out vec4 color;
void main() { color = vec4(v_uv.y > 0.5 ? vec3(0.8, 0.2, 0.2) : vec3(0.2, 0.8, 0.4), v_uv.x < 0.5); }]] }
function fx.draw()
  print("drew")
  fx.pass{}:fill(shader)
end'
}

# describe FILM FIELDS: prints them, joined by commas, in ffprobe's order.
describe() {
    ffprobe -v error -count_frames -show_entries "stream=$2" -of csv=p=0 "file:$1"
}

# first_frame FILM [OPTION...]: decodes to frame.png, as the film's tags say.
first_frame() {
    ffmpeg -nostdin -v error -y "${@:2}" -i "file:$1" -frames:v 1 -pix_fmt rgba \
        -sws_flags accurate_rnd+full_chroma_int frame.png
}

assert_flag() { # TOLERANCE
    assert_pixel frame.png 4 4 "204 51 51 255" "$1"
    assert_pixel frame.png 4 28 "51 204 102 255" "$1"
}

fake_ffmpeg() { # SCRIPT
    write bin/ffmpeg "#!/bin/sh"$'\n'"$1"
    chmod +x bin/ffmpeg
}

test_an_mp4_is_tagged_h264_with_the_windows_colours_and_even_sides() {
    write_flag
    local name="-it's \"50%d\": é.MP4"
    expect 0 "$RAINBOX" render flag.lua --size 33x35 --duration 0.5 --fps 24 --alpha -o "$name"
    assert_equal "$stderr" ""
    assert_equal "$(describe "$name" codec_name,width,height,pix_fmt,color_range,color_space,color_transfer,color_primaries,r_frame_rate,nb_read_frames)" \
        "h264,34,36,yuv420p,tv,bt709,iec61966-2-1,bt709,24/1,12"
    first_frame "$name"
    assert_flag 3
    assert_pixel frame.png 33 35 "51 204 102 255" 3
}

test_a_webm_keeps_odd_sides_and_alpha() {
    write_flag
    expect 0 "$RAINBOX" render flag.lua --size 33x35 --frames 5 --alpha -o a.webm
    assert_equal "$(describe a.webm codec_name,width,height,nb_read_frames)" "vp9,33,35,5"
    first_frame a.webm -c:v libvpx-vp9
    assert_flag 3
    assert_near "$(png_pixel frame.png 30 4 | cut -d' ' -f4)" 0 2
}

test_a_gif_has_its_own_palette_every_frame_and_alpha() {
    write_flag
    expect 0 "$RAINBOX" render flag.lua --size 33x35 --duration 0.25 --alpha -o a.gif
    assert_equal "$stderr" ""
    assert_equal "$(describe a.gif width,height,nb_read_frames)" "33,35,15"
    first_frame a.gif
    assert_flag 0
    assert_equal "$(png_pixel frame.png 30 4 | cut -d' ' -f4)" 0
}

test_ctrl_c_leaves_a_film_of_the_frames_so_far() {
    write_flag
    # As from a terminal, the signal goes to the whole process group.
    spawn log setsid "$RAINBOX" render flag.lua --size 32x32 --duration 9999 -o a.mp4
    wait_for_text log drew 5
    kill -INT -- "-$pid"
    wait_for_exit "$pid"
    assert_status 130
    assert_near "$(describe a.mp4 nb_read_frames)" "$(grep -c drew log)" 1
}

test_ctrl_c_saves_the_film_even_if_a_frame_never_ends() {
    write stuck.lua 'function fx.draw()
  if fx.tick == 3 then print("stuck") while true do end end
end'
    spawn log "$RAINBOX" render stuck.lua --size 2x2 --frames 9 --limit callback_time=99 -o a.gif
    wait_for_text log stuck
    kill -INT "$pid"
    wait_for_exit "$pid"
    assert_status 130
    assert_near "$(describe a.gif nb_read_frames)" 3 1
}

test_failures_are_explained_and_leave_the_older_film() {
    write_flag
    write late.lua 'function fx.update() assert(fx.tick < 3, "late") end'
    write out/a.mp4 old
    local render=("$RAINBOX" render --size 256x256 --frames 9 -o out/a.mp4)
    expect 1 "${render[@]}" late.lua
    assert_contains "$stderr" "late.lua:1: late"
    expect 1 env PATH=/nowhere "${render[@]}" flag.lua
    assert_contains "$stderr" "need the ffmpeg program"
    expect 1 env MESA_SHADER_CACHE_DISABLE=true prlimit --fsize=1000 "${render[@]}" flag.lua
    assert_contains "$stderr" "File too large"

    local case
    for case in 'echo no codec >&2; exit 3|no codec' 'head -c 300000 >/dev/null; kill -9 $$|died' \
        'exit 0|before the last frame' 'cat >/dev/null|wrote nothing'; do
        fake_ffmpeg "${case%|*}"
        expect 1 env PATH="$PWD/bin:$PATH" "${render[@]}" flag.lua
        assert_contains "$stderr" "cannot write 'out/a.mp4': ffmpeg"
        assert_contains "$stderr" "${case#*|}"
    done
    assert_equal "$(ls -A out) $(cat out/a.mp4)" "a.mp4 old"
}

test_the_same_scene_gives_the_same_bytes_in_every_format() {
    write_flag
    local format
    for format in webm mp4 gif; do
        expect 0 "$RAINBOX" render flag.lua --size 32x32 --frames 3 -o "a.$format"
        expect 0 "$RAINBOX" render flag.lua --size 32x32 --frames 3 -o "b.$format"
        assert_same_files "a.$format" "b.$format"
    done
}

test_a_stopped_video_goes_beside_an_older_one() {
    write_flag
    write out/a.mp4 finished
    local case
    for case in INT:a.partial.mp4 HUP:a.partial2.mp4; do
        rm -f log
        spawn log env --default-signal=HUP "$RAINBOX" render flag.lua --size 32x32 --duration 9999 \
            -o out/a.mp4
        wait_for_text log drew 5
        kill "-${case%:*}" "$pid"
        wait_for_exit "$pid"
        assert_status 130
        assert_contains "$(cat log)" "are in 'out/${case#*:}'"
        assert_near "$(describe "out/${case#*:}" nb_read_frames)" "$(grep -c drew log)" 1
    done
    assert_equal "$(cat out/a.mp4)" finished
    assert_equal "$(cd out && LC_ALL=C ls -A -m)" "a.mp4, a.partial.mp4, a.partial2.mp4"
}

test_a_crash_leaves_no_hidden_file() {
    write_flag
    mkdir out scratch
    ulimit -c 0
    TMPDIR=$PWD/scratch spawn log "$RAINBOX" render flag.lua --size 256x256 --duration 9999 -o out/a.gif
    wait_for_text log drew 20
    assert_equal "$(find out scratch -name '.rainbox*' | wc -l)" 2
    kill -ABRT "$pid"
    wait_for_exit "$pid"
    assert_status 134
    assert_equal "$(find out scratch -type f)" ""
}
