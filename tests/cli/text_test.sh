# shellcheck shell=bash disable=SC2154
# Font files, as a scene meets them. Their shapes are in tests/lua/text_test.lua.

printing() { # TEXT FONT
    write scene/main.lua "function fx.draw() require('fx.text').print(fx.pass(), '$1', { font = '$2' }) end"
}

test_a_missing_glyph_is_named_once_however_many_frames_show_it() {
    printing 'Aß ß' 'Café Sans.TTF'
    cp "$ROOT/tests/lua/fonts/shapes.ttf" 'scene/Café Sans.TTF'
    expect 0 "$RAINBOX" render scene --size 32x32 --duration 0.1 -o 'out%d.png'
    assert_contains "$stderr" "main.lua:1: warning: the font 'Café Sans.TTF' has no glyph for 'ß' (U+00DF)"
    assert_equal "$(grep -c warning <<<"$stderr")" 1
}

test_a_font_outside_the_sandbox_needs_allow() {
    mkdir fonts
    cp "$ROOT/tests/lua/fonts/shapes.ttf" fonts
    printing A ../fonts/shapes.ttf
    cd scene || exit
    expect 1 "$RAINBOX" render . --size 32x32 -o out.png
    assert_contains "$stderr" --allow
    expect 0 "$RAINBOX" render . --size 32x32 -o out.png --allow ../fonts
}

test_an_oversized_font_is_refused() {
    printing A huge.ttf
    truncate -s 65M scene/huge.ttf
    expect 1 "$RAINBOX" render scene --size 32x32 -o out.png
    assert_contains "$stderr" huge.ttf
}

test_the_test_font_is_what_its_script_writes() {
    lua5.4 "$ROOT/tests/lua/fonts/make_shapes.lua" >made.ttf
    assert_same_files made.ttf "$ROOT/tests/lua/fonts/shapes.ttf"
}
