# shellcheck shell=bash
# Includes, and errors that name the user's own file and line.

fails_at() { # SCENE PLACE
    expect 1 "$RAINBOX" render "$1" --size 4x4 -o out.png
    assert_equal "${stderr%%: *}" "$2"
}

test_an_error_in_an_include_names_that_file_and_line() {
    write a.lua 'fx.shader{ fragment = "a.frag", defines = { A = 1, B = 2 } }'
    write a.frag $'#version 330 core\n#include "lib/b.glsl"\nout vec4 color;\nvoid main() { color = vec4(b()); }'
    write lib/b.glsl $'#include "c.glsl"\n/* two\nlines */\nfloat b() { return missing; }'
    write lib/c.glsl $'// fine\nfloat c() { return 1.0; }'
    fails_at a.lua lib/b.glsl:4
    assert_contains "$stderr" missing
    write lib/b.glsl $'#include "c.glsl"\nfloat other() { return c(); }'
    fails_at a.lua a.frag:4
}

test_an_error_in_inline_source_names_the_lua_line() {
    write a.lua <<'LUA'
local common = [[
out vec4 color;
float shade() { return 1.0; }
]]
local body = [[
void main() {
  color = vec4(shade());
  color.r = missing;
}]]

fx.shader{ fragment = common .. body }
LUA
    fails_at a.lua a.lua:8
    sed -i 's/$/\r/; s/return 1.0/return nothing/' a.lua
    fails_at a.lua a.lua:3
}

test_a_link_error_names_the_line_of_the_input() {
    write a.lua 'fx.shader{ fragment = "a.frag" }'
    write a.frag $'out vec4 color;\nin vec4 v_absent;\nvoid main() { color = v_absent; }'
    fails_at a.lua a.frag:2
    write a.frag $'out vec4 color;\nin vec4 v_absent;\nvoid main() {\n#if 0\ncolor = v_absent;\n#endif\n}'
    expect 0 "$RAINBOX" render a.lua --size 4x4 -o out.png
}

test_missing_includes_and_open_comments_name_their_line() {
    write a.lua 'fx.shader{ fragment = "a.frag" }'
    write a.frag $'\n#include "absent.glsl"'
    fails_at a.lua a.frag:2
    assert_contains "$stderr" absent.glsl
    write a.frag $'\n\n/* void main() {}\n'
    fails_at a.lua a.frag:3
}

test_each_file_is_included_once_whatever_the_branches() {
    write a.lua 'local s = fx.shader{ fragment = "a.frag" } function fx.draw() fx.pass{}:fill(s) end'
    write b.glsl $'#include "c.glsl"\nfloat b() { return c(); }'
    write c.glsl $'#include "./b.glsl"\nfloat c() { return 0.2; }'
    write a.frag <<'GLSL'
#ifdef NEVER
#include "b.glsl"
#include "absent.glsl"
#endif
// #include "absent.glsl"
#include "b.glsl"
#include "c.glsl"
out vec4 color;
void main() { color = vec4(b()); }
GLSL
    expect 0 "$RAINBOX" render a.lua --size 4x4 -o out.png
    assert_pixel out.png 0 0 "51 51 51"
}

test_a_shader_as_windows_saves_it_keeps_its_lines() {
    write a.lua 'fx.shader{ fragment = "é a.FRAG" }'
    printf '\xef\xbb\xbf#version 330\r\n// 빗방울\r\n#define A \\\r\n 1.0\r\nout vec4 c;\r\nvoid main() { c = B; }' >'é a.FRAG'
    fails_at a.lua 'é a.FRAG:6'
}

test_expand_prints_what_a_validator_accepts() {
    write a.frag $'#include "fx/melt.glsl"\nout vec4 color;\nvoid main() { color = vec4(1.0); }'
    expect 0 "$RAINBOX" expand a.frag
    assert_matches "$stdout" '^#version 330 core'
    assert_contains "$stdout" melt_classic
    write whole.frag "$stdout"
    expect 0 glslangValidator whole.frag
    expect 2 "$RAINBOX" expand absent.frag
}

test_an_include_is_looked_for_from_the_scenes_folder_too() {
    write scene/main.lua 'local s = fx.shader{ fragment = "shaders/a.frag" } function fx.draw() fx.pass():fill(s) end'
    write scene/shaders/a.frag $'#include "lib/red.glsl"\n#include "green.glsl"\nout vec4 c; void main() { c = vec4(RED, GREEN, 0, 1); }'
    write scene/lib/red.glsl 'const float RED = 1.0;'
    write scene/green.glsl 'const float GREEN = 1.0;'
    write scene/shaders/green.glsl 'const float GREEN = 0.0;'
    expect 0 "$RAINBOX" render scene --size 4x4 -o out.png
    assert_pixel out.png 1 1 "255 0 0"
}

test_pasted_characters_are_named() {
    write a.lua 'fx.shader{ fragment = "a.frag" }'
    write a.frag $'out vec4 c; // caf\xC3\xA9\nvoid main() {\n\xC2\xA0 c = vec4(1);\n}'
    fails_at a.lua a.frag:3
    assert_contains "$stderr" "no-break space"
    write a.frag $'out vec4 c;\nvoid main() { c = vec4(\xE2\x88\x921); }'
    fails_at a.lua a.frag:2
    assert_contains "$stderr" "outside ASCII"
}

test_a_comment_that_ends_in_a_backslash_byte_is_named_whether_or_not_it_compiles() {
    write a.lua 'fx.shader{ fragment = "a.frag" }'
    write a.frag $'out vec4 c; // \x95\\\nfloat k = 1.0;\nvoid main() { c = vec4(k); }'
    fails_at a.lua a.frag:3
    assert_contains "$stderr" "a.frag:1: this comment ends in a backslash"
    assert_contains "$stderr" "Shift JIS"
    write a.frag $'out vec4 c;\nvoid main() { c = vec4(0); // /\\\n c.r = 1.0;\n}'
    expect 0 "$RAINBOX" render a.lua --size 4x4 -o out.png
    assert_contains "$stderr" "a.frag:2: this comment ends in a backslash"
    write toy.frag $'void mainImage(out vec4 c, vec2 p) { // \x95\\\nfloat k = 1.0;\nc = vec4(k); }'
    expect 1 "$RAINBOX" render toy.frag --size 4x4 -o out.png
    assert_contains "$stderr" "toy.frag:1: "
    assert_contains "$stderr" "this comment ends in a backslash"
}

test_capture_refuses_extra_arguments_and_blames_the_stage_that_has_the_name() {
    write a.vert $'in vec3 a_position;\nuniform float u_k;\nout float v_k;\nvoid main() { v_k = u_k; gl_Position = vec4(a_position, 1); }'
    write a.frag $'\n\n\n\nuniform float u_k; out vec4 color;\nvoid main() { color = vec4(u_k); }'
    local start='fx.capture(fx.mesh.box(), fx.shader{ vertex = "a.vert", fragment = "a.frag" },'
    write a.lua "$start 'v_k', { u_k = 1 })"
    fails_at a.lua a.lua:1
    assert_contains "$stderr" "nothing after it"
    write a.lua "$start 'color')"
    fails_at a.lua a.lua:1
    assert_contains "$stderr" "'color' is in the fragment shader"
    write a.lua "$start 'u_k')"
    fails_at a.lua a.lua:1
    assert_contains "$stderr" "a.vert:2: 'u_k' is no output of the vertex shader"
}

test_a_vertex_shader_given_as_both_stages_is_an_error_and_no_crash() {
    write a.vert $'in vec3 a_position;\nvoid main() { gl_Position = vec4(a_position, 1); }'
    write a.lua 'fx.shader{ vertex = "a.vert", fragment = "a.vert" }'
    fails_at a.lua a.vert:2
}
