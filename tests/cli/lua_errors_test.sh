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

test_an_error_inside_a_coroutine_or_fx_cache_has_all_its_frames() {
    local call
    for call in 'coroutine.wrap(gun)()' 'assert(coroutine.resume(coroutine.create(gun)))' \
        'error(select(2, coroutine.resume(coroutine.create(gun))))' 'fx.cache("gun", gun)' \
        'coroutine.wrap(fx.cache)("gun", coroutine.wrap(gun))'; do
        write main.lua <<END
local function aim(e) error(e) end
local function gun()
  aim("jammed")
end
function fx.update() $call end
END
        expect 1 render main.lua --time 1
        assert_equal "$(sed 1d <<<"$stderr" | cut -d: -f2 | xargs)" '1 3 5'
        assert_contains "$stderr" "main.lua:1: in function 'aim'"
    done
    sed -i 's/"jammed"/{}/' main.lua
    expect 1 render main.lua --time 1
    assert_matches "$stderr" '^main.lua:1: the error is a table value'
}

test_a_caught_error_of_a_coroutine_leaves_no_frames_behind() {
    local later
    for later in 'aim("jammed")|1 5' 'aim("empty")|1 5' 'error("other")|'; do
        write main.lua <<END
local function aim(e) error(e) end
pcall(coroutine.wrap(function()
  aim("jammed")
end))
${later%|*}
END
        expect 1 render main.lua
        assert_equal "$(sed 1d <<<"$stderr" | cut -d: -f2 | xargs)" "${later#*|}"
    done
}

test_a_file_saved_as_utf16_is_named_as_such() {
    local encoding mark
    for encoding in UTF-16LE UTF-16BE; do
        for mark in '' '\xEF\xBB\xBF'; do
            printf '%bfunction fx.draw() end\n' "$mark" | iconv -f UTF-8 -t $encoding >main.lua
            expect 1 render main.lua
            assert_equal "$stderr" 'main.lua:1: the file is saved as UTF-16; save it as UTF-8'
        done
    done
}

test_a_pasted_character_that_looks_like_ascii_is_named_with_its_column() {
    local code text
    while IFS='|' read -r code text; do
        printf '\r\n%b' "$code" >main.lua
        expect 1 render main.lua
        assert_matches "$stderr" "^main.lua:2: .*: column $text"
    done <<'END'
\xC2\xA0\xC2\xA0print(1)|1 has a no-break space \(U\+00A0\); type a plain space
x = { "20\xC2\xB0", y\xC2\xA0= 1 } -- \xC2\xB0|15 has a no-break space
x = 1\xA0|6 has a no-break space
print(\xE2\x80\x9Chi\xE2\x80\x9D)|7 has a curly quote
local caf\xC3\xA9 = 1|10 has a character that is not ASCII
END
}

# In Shift JIS, the second byte of many characters is a backslash.
test_strings_and_comments_may_hold_any_bytes() {
    printf -- '-- \xC2\xA0 \x95\x5C\nprint(#"\xC2\xA0")\n' >main.lua
    expect 0 render main.lua
    assert_equal "$stdout" 2
}

test_state_may_be_as_deep_as_the_limit_and_gets_a_line_past_it() {
    write main.lua <<'END'
fx.param("depth", 1)
local state = fx.state("chain", {})
function fx.update()
  local link = state
  for _ = 2, fx.params.depth do link.next = {} link = link.next end
end
END
    expect 0 render main.lua --time 0.1 --set depth=1000
    expect 1 render main.lua --time 0.1 --set depth=1001
    assert_matches "$stderr" '^main.lua:2: the depth of fx.state\("chain"\).next.* limit of 1000'
}

test_after_load_runs_last_in_order_and_only_while_loading() {
    write main.lua <<'END'
print(fx.after_load(function()
  fx.after_load(function() fx.param("late", 3) print(fx.params.late) end)
  print(1)
end))
fx.after_load(function() print(2) end)
function fx.draw() print(fx.after_load(error)) end
print(0)
END
    expect 0 render main.lua
    assert_equal "$(xargs <<<"$stdout")" 'true 0 1 2 3 false'
}

test_an_error_after_loading_names_the_line_that_asked_for_it() {
    write main.lua <<'END'
local world = require("fx.world").new { water = { slit = 1 } }
world:ground {}
END
    expect 1 render main.lua
    assert_matches "$stderr" "^main.lua:1: water.new: unknown option 'slit'"
}
