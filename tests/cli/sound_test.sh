# shellcheck shell=bash disable=SC2154
# Sound files in, and the mix out. Both are checked with ffmpeg.

# tone FILE [OPTION...]: a second of 1 kHz, with a peak of 1/8.
tone() { ffmpeg -nostdin -v error -y -f lavfi -i sine=1000:r=44100:d=1 "${@:2}" "file:$1"; }

# samples FILE: prints a line of left and right for each frame, out of 32768.
samples() { ffmpeg -nostdin -v error -i "file:$1" -f s16le - | od -An -v -td2 -w4; }

# loudest FILE: the frame, from 0, of the greatest left sample.
loudest() { samples "$1" | awk '$1 > most { most = $1; at = NR - 1 } END { print at }'; }

streams() { ffprobe -v error -show_entries stream=codec_type -of csv=p=0 "$1" | xargs; }

write_click() {
    write click.lua 'local click = fx.sound.new { samples = { 0.2, 0.6, 0.9, 0.6, 0.2 }, rate = 48000 }
function fx.update() if fx.tick == 29 then click:play() end end'
}

write_player() {
    write play.lua 'fx.param("file", "")
local sound = fx.sound.load(fx.params.file)
print(sound.rate, sound.channels, sound.duration, sound:rms { low = 900, high = 1100 })'
}

play() { expect "$1" "$RAINBOX" render play.lua --size 1x1 -o out.png --set "file=$2" "${@:3}"; }

test_each_format_loads_with_its_length_and_level() {
    write_player
    local file rate channels duration level
    for file in 'é tone.WAV' a.ogg a.flac a.mp3; do
        tone "$file"
        play 0 "$file"
        read -r rate channels duration level <<<"$stdout"
        assert_equal "$rate $channels" "44100 1"
        assert_near "$duration" 1 0.001
        assert_near "$level" 0.0884 0.005
    done
    ffmpeg -nostdin -v error -i a.flac -ac 2 -f wav - | cat >piped.wav # its header has no size
    play 0 piped.wav
    assert_contains "$stdout" $'44100\t2\t1.0'
}

test_an_mp3_that_does_not_state_its_length_is_read_to_its_end() {
    write_player
    tone a.mp3 -write_xing 0 -q:a 0 # its first frame has the highest bit rate
    play 0 a.mp3
    assert_near "$(cut -f3 <<<"$stdout")" 1.03 0.03
    assert_equal "$stderr" ""
}

test_a_broken_file_is_an_error_that_names_it() {
    write_player
    local type
    for type in wav ogg flac; do
        tone "whole.$type"
        head -c "$(($(wc -c <"whole.$type") * 9 / 10))" "whole.$type" >"cut.$type"
    done
    write text.mp3 'not a sound'
    : >empty.ogg
    tone six.wav -ac 6
    for file in cut.wav cut.ogg cut.flac text.mp3 empty.ogg six.wav; do
        play 1 "$file"
        assert_matches "$stderr" "play.lua:2: fx.sound.load: cannot load '[^']*$file': it"
    done
    play 1 whole.flac --limit sound_memory=100K
    assert_matches "$stderr" "whole.flac.*--limit sound_memory=SIZE"
}

test_sound_files_obey_the_sandbox() {
    tone secret.wav
    write inside/main.lua 'fx.sound.load("../secret.wav")'
    cd inside || return
    expect 1 "$RAINBOX" render main.lua --size 1x1 -o out.png
    assert_contains "$stderr" "--allow"
    expect 0 "$RAINBOX" render main.lua --size 1x1 -o out.png --allow ..
}

test_a_wav_holds_the_mix_to_the_sample_and_opens_no_device() {
    write_click
    SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=device.raw \
        expect 0 "$RAINBOX" render click.lua --duration 1 -o mix.wav
    assert_no_file device.raw
    assert_equal "$stderr" ""
    assert_equal "$(samples mix.wav | awk '$1 { print NR - 1, $1, $2 } END { print NR }' | xargs)" \
        "23200 6554 6554 23201 19661 19661 23202 29491 29491 23203 19661 19661 23204 6554 6554 48000"
    expect 0 "$RAINBOX" render click.lua --time 0.41 --frames 2 --fps 10 -o late.wav
    assert_equal "$(loudest late.wav) $(samples late.wav | wc -l)" "$((23202 - 19680)) 9600"
    expect 2 "$RAINBOX" render click.lua -o mix.wav
    assert_contains "$stderr" "a sound needs a length"
}

test_videos_carry_the_sound_in_step_to_the_sample() {
    write_click
    local file start
    for file in a.mp4 a.webm; do
        # The click is in a tick after the last frame's.
        expect 0 "$RAINBOX" render click.lua --size 16x16 --time 0.1 --frames 2 --fps 4 -o "$file"
        assert_equal "$(streams "$file")" "video audio"
        assert_equal "$(loudest "$file")" $((23202 - 4800))
        start=$(ffprobe -v error -show_entries frame=media_type,pts_time -of csv=p=0 "$file" |
            awk -F, '$2 != "" && !seen[$1]++ { print $2 }' | uniq | wc -l)
        assert_equal "$start" 1
    done
    write silent.lua ''
    expect 0 "$RAINBOX" render silent.lua --size 16x16 --frames 2 -o silent.mp4
    assert_equal "$(streams silent.mp4)" video
    assert_equal "$(find . -name '.*' -type f)" ""
}

test_a_camera_that_moves_in_draw_is_heard_in_a_wav() {
    write scene.lua 'local camera = fx.camera { position = { 0, 0, 2 } }
fx.sound.new { samples = { 0.5 } }:play { loop = true, position = { 0, 0, 0 } }
function fx.draw() camera.position = { 0, 0, fx.time < 0.5 and 2 or 4 } end'
    expect 0 "$RAINBOX" render scene.lua --duration 1 -o mix.wav
    assert_equal "$(samples mix.wav | sed -n '1p;$p' | xargs)" "8192 8192 4096 4096"
}

test_clipping_silence_and_a_crowd_are_warned_of() {
    write scene.lua 'local s = fx.sound.new { samples = { 0.5 } }
function fx.update() for _ = 1, 100 do s:play { loop = true } end end'
    expect 0 "$RAINBOX" render scene.lua --frames 6 -o mix.wav
    assert_contains "$stderr" "the sound clips, first at 0.02 s; its peak is 128"
    assert_equal "$(grep -c 'scene.lua:2: warning: 256 sounds' <<<"$stderr")" 1
    assert_equal "$(samples mix.wav | tail -n 1 | xargs)" "32767 32767"
    write scene.lua ''
    expect 0 "$RAINBOX" render scene.lua --frames 1 -o mix.wav
    assert_contains "$stderr" "played no sound"
}

test_a_failed_render_keeps_the_older_wav() {
    write mix.wav older
    write scene.lua 'function fx.update() assert(fx.tick < 5) end'
    expect 1 "$RAINBOX" render scene.lua --duration 1 -o mix.wav
    assert_equal "$(cat mix.wav)" older
}
