# Modules, and where Lua's errors point.

render() { "$RAINBOX" render "$@" --size 8x8 -o out.png; }

test_require_looks_beside_the_caller_then_in_the_scene_then_in_the_bundle() {
    write scene/util.lua 'print("loading util") return "scene"'
    write scene/shared.lua 'print("loading shared") return {}'
    write scene/lib/util.lua 'return "lib"'
    write scene/lib/init.lua 'return { require("util"), require("shared"), require("../shared") }'
    write scene/main.lua <<'END'
local lib = require("lib")
print(lib[1], require("util"), require("lib.util"), lib[2] == require("shared"), lib[2] == lib[3])
print(type(require("fx.internal.options")), require("math") == math)
END
    expect 0 render scene
    assert_equal "$stdout" $'loading shared\nloading util\nlib\tscene\tlib\ttrue\ttrue\ntable\ttrue'
}

test_missing_broken_and_circular_modules_name_their_line() {
    write a.lua 'require("b")'
    write b.lua $'\nrequire("a")'
    write broken.lua $'\n\nlocal = 1'
    for case in 'a|b.lua:2: .*in a loop' 'broken|broken.lua:3: ' "gone|main.lua:1: module 'gone' not found"; do
        write main.lua "pcall(require, '${case%|*}') require('${case%|*}')"
        expect 1 render main.lua
        assert_matches "$stderr" "^${case#*|}"
    done
}

test_a_byte_order_mark_a_shebang_and_crlf_leave_line_numbers_alone() {
    printf '\xEF\xBB\xBF#!/usr/bin/env rainbox\r\n\r\nerror("here")\r\n' >main.lua
    expect 1 render main.lua
    assert_matches "$stderr" '^main.lua:3: here'
}

test_a_long_path_is_given_in_full() {
    local folder='a folder with a very long name/and another one inside of it/and yet another'
    for code in 'local x = nil + 1' 'local = 1' 'error(select(2, pcall(fx.vec3, 1, 2)), 0)' \
        'coroutine.wrap(function() error("x") end)()'; do
        write "$folder/main.lua" "$code"
        expect 1 render "$folder"
        assert_matches "$stderr" "^$folder/main.lua:1: [^/]*("$'\n|$)'
    done
}

test_an_error_inside_the_library_points_at_the_users_call() {
    write main.lua <<'END'
local options = require("fx.internal.options")
local function outer()
  options.check("thing", {}, 5)
end
outer()
END
    expect 1 render main.lua
    assert_matches "$stderr" '^main.lua:3: '
    assert_contains "$stderr" "main.lua:3: in function 'outer'"
    assert_contains "$stderr" 'main.lua:5: in the main chunk'
    assert_lacks "$stderr" "$ROOT"
    write main.lua 'return require("fx.internal.options").check("thing", { a = 1 }, {})'
    expect 1 render main.lua
    assert_matches "$stderr" '^main.lua:1: '
}

test_any_error_value_gets_a_line_and_some_text() {
    while IFS='|' read -r value text; do
        write main.lua $'\n'"error($value)"
        expect 1 render main.lua
        assert_matches "$stderr" "^main.lua:2: $text"
    done <<'END'
|error\(nil\)
42|42
{}|the error is a table value
{ message = "described" }|described
setmetatable({}, { __tostring = function() return "spelt" end })|spelt
setmetatable({}, { __tostring = error })|the error is a table value
"at 12:30: late", 0|at 12:30: late
END
}

test_printing_into_a_closed_pipe_ends_with_one_line() {
    write main.lua 'while true do print("line") end'
    { render main.lua 2>errors || echo $? >status; } | head -n 1 >/dev/null
    assert_equal "$(cat status)" 1
    assert_equal "$(cat errors)" 'main.lua:1: print: cannot write to standard output: Broken pipe'
}

test_printing_with_no_standard_output_writes_into_no_file() {
    write main.lua 'function fx.draw() pcall(print, ("stray"):rep(99)) end'
    "$RAINBOX" render main.lua --size 16x16 --frames 3 -o out.gif >&- 2>errors
    ! grep -q stray out.gif || fail "the text went into the film"
}

test_a_machine_without_opengl_gets_one_line() {
    write main.lua ''
    MESA_GL_VERSION_OVERRIDE=2.1 __EGL_VENDOR_LIBRARY_FILENAMES=none.json expect 1 render main.lua
    assert_matches "$stderr" $'^rainbox: [^\n]*OpenGL 3.3[^\n]*$'
}
