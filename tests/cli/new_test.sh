# `rainbox new`.

test_a_new_scene_renders_and_passes_its_tests() {
    expect 0 "$RAINBOX" new "my effect"
    assert_contains "$stdout" "rainbox test 'my effect'"
    expect 0 "$RAINBOX" render "my effect" --size 64x36 --quality low -o look.png
    assert_equal "$stderr" ""
    [[ $(png_pixel look.png 32 18) != "$(png_pixel look.png 0 0)" ]] || fail "the picture is flat"
    cd "my effect"
    expect 0 "$RAINBOX" test
}

test_the_editor_settings_lead_to_the_stubs() {
    expect 0 "$RAINBOX" new effect
    library=$(lua5.4 -e 'print(require("dkjson").decode(io.read "a")["workspace.library"][1])' \
        <effect/.luarc.json)
    assert_file "$library/meta/fx.lua"
}

test_nothing_is_written_if_any_file_is_taken() {
    write effect/main_test.lua "mine"
    expect 1 "$RAINBOX" new effect
    assert_contains "$stderr" "effect/main_test.lua"
    assert_equal "$(ls -A effect)" main_test.lua
    assert_equal "$(cat effect/main_test.lua)" mine
}

test_a_copy_of_a_bundled_scene_looks_the_same_and_has_a_test() {
    expect 0 "$RAINBOX" new copy --from hello
    expect 0 "$RAINBOX" render copy --size 64x36 --time 1 -o copy.png
    expect 0 "$RAINBOX" render hello --size 64x36 --time 1 -o hello.png
    assert_same_files copy.png hello.png
    expect 0 "$RAINBOX" test copy
}

test_a_folder_can_be_copied_into_itself() {
    write main.lua "require 'parts.sky'"
    write parts/sky.lua "return {}"
    write .secret "hidden"
    expect 0 "$RAINBOX" new copy --from .
    assert_equal "$(cd copy && find . -type f | LC_ALL=C sort | xargs)" \
        "./.luarc.json ./main.lua ./main_test.lua ./parts/sky.lua"
}

test_a_lone_file_brings_only_what_it_reads() {
    write old/wave.lua "fx.shader { fragment = 'wave.frag' }"
    write old/wave.frag "out vec4 color; void main() { color = vec4(1.0); }"
    write old/unrelated.txt "no"
    expect 0 "$RAINBOX" new copy --from old/wave.lua
    assert_equal "$(cd copy && echo *)" "main.lua main_test.lua wave.frag"
    expect 0 "$RAINBOX" new shader --from old/wave.frag
    expect 0 "$RAINBOX" test copy shader
}

test_an_unknown_scene_is_bad_usage() {
    expect 2 "$RAINBOX" new copy --from helo
    assert_contains "$stderr" "hello"
    assert_no_file copy
}
