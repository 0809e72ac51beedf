# What a scene may read and call, and how it hears of a refusal.

render() { "$RAINBOX" render "$@" --size 8x8 -o "$TEST_SCRATCH/out.png"; }

# A project, which becomes the working directory, with a private folder beside it.
enter_project() {
    write private/secret.txt 'the secret'
    write private/secret.lua 'return "the secret"'
    write private/secret.glsl 'float the_secret;'
    write project-2/secret.txt 'the secret'
    write project/.env 'the secret'
    write project/.git/config 'the secret'
    cd project
    ln -s ../private link
    ln -s ../private/secret.txt link.txt
    ln -s .env plain.txt
}

# attempt_each: runs each line of standard input as a Lua expression, printing its value or error.
attempt_each() {
    sed 's/.*/print(select(2, pcall(function() return & end)))/' >main.lua
    expect 0 render main.lua
}

test_no_route_leads_out_of_the_allowed_folders() {
    enter_project
    attempt_each <<END
fx.read("../private/secret.txt")
fx.read("$PWD/../private/secret.txt")
fx.read("../project-2/secret.txt")
fx.read("../private/missing.txt")
fx.read("link/secret.txt")
fx.read("link/../private/secret.txt")
fx.read("link.txt")
fx.read(".env")
fx.read(".git/config")
fx.read("plain.txt")
fx.read("$ROOT/Makefile")
require("link.secret")
require("../private/secret")
fx.texture.load("link.txt")
fx.shader{ fragment = "link/secret.glsl" }
fx.shader{ fragment = '#include "../private/secret.glsl"\nvoid main() {}' }
END
    assert_lacks "$stdout" 'the secret'
    assert_equal "$(grep -c 'the sandbox refuses.*--\(allow\|trust\)' <<<"$stdout")" 16
}

test_the_option_that_a_refusal_names_lifts_it() {
    enter_project
    for name in link.txt .git/config; do
        write main.lua "print(fx.read('$name'))"
        expect 1 render main.lua
        assert_matches "$stderr" "^main.lua:1: .*--allow '([^']*)'"
        expect 0 render main.lua --allow "${BASH_REMATCH[1]}"
        assert_equal "$stdout" 'the secret'
    done
    write main.lua "print(fx.read('.env'))"
    expect 1 render main.lua
    assert_contains "$stderr" 'it is hidden (--trust allows it)'
    expect 0 render main.lua --trust
}

test_a_path_from_set_is_readable_but_a_default_is_not() {
    enter_project
    write main.lua 'fx.param("file", "../private/secret.txt") print(fx.read(fx.params.file))'
    expect 1 render main.lua
    expect 0 render main.lua --set file=../private/secret.txt
    assert_equal "$stdout" 'the secret'
}

test_only_regular_files_are_read() {
    mkfifo pipe
    mkdir folder
    attempt_each <<<$'fx.read("pipe")\nfx.read("folder")'
    assert_equal "$(grep -c 'not a regular file' <<<"$stdout")" 2
}

test_a_project_under_a_hidden_folder_works() {
    write '.local/mes scènes/data.txt' 'found'
    write '.local/mes scènes/main.lua' 'print(fx.read("data.txt"))'
    expect 0 render '.local/mes scènes'
    assert_equal "$stdout" found
}

test_withheld_libraries_name_the_option_that_gives_them() {
    for code in 'io.open("x", "w")' 'os.time()' 'package.searchpath("x", "?")' 'debug.getregistry()' \
        'dofile("empty.lua")' 'string.dump(function() end)' 'require("os")' 'local os = os os.time()'; do
        write empty.lua ''
        write main.lua "$code"
        expect 1 render main.lua
        assert_matches "$stderr" '^main.lua:1: .*the sandbox refuses .*--trust'
    done
    assert_no_file x
    write main.lua 'io.open("x", "w"):write(os.time(), debug.traceback(), package.path):close()'
    expect 0 render main.lua --trust
    assert_file x
}

test_bytecode_is_refused() {
    lua5.4 -e 'io.write(string.dump(load("return 42")))' >compiled.lua
    attempt_each <<'END'
require("compiled")
select(2, load(fx.read("compiled.lua")))
select(2, load(fx.read("compiled.lua"), "x", "b"))
END
    assert_equal "$(grep -c 'the sandbox refuses.*--trust' <<<"$stdout")" 3
    attempt_each <<<$'load("return 6 * 7")()\nload("return x", "x", "t", { x = 1 })()\nload("return io")()'
    assert_equal "$stdout" $'42\n1\nnil'
}

test_no_metatable_of_ours_can_be_reached() {
    write main.lua <<'END'
for _, object in ipairs({ fx, fx.params, fx.input, fx.mat4, fx.vec3(), fx.quat(), fx.mat4(),
  fx.mesh.box(), fx.uniforms(), fx.camera(), fx.texture.new({ size = 1 }) }) do
  assert(type(getmetatable(object)) ~= "table" and not pcall(setmetatable, object, {}))
end
END
    expect 0 render main.lua
}

test_a_test_file_has_the_same_sandbox() {
    enter_project
    write scene.lua 'fx.param("file", "") print(fx.read(fx.params.file))'
    write a_test.lua <<'END'
fx.test("confined", function(t)
  t:equal({ io, os, debug, package }, {})
  t:fails(function() fx.read("link.txt") end, "sandbox refuses")
  t:fails(function() t:open("../private/secret.lua") end, "sandbox refuses")
  t:fails(function() t:open("scene.lua", { set = { file = "../private/secret.txt" } }) end, "sandbox refuses")
end)
END
    expect 0 "$RAINBOX" test
}
