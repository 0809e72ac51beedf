# The check in `make lint` that keeps each folder of src/ to its own business.

# compile PATH CODE
compile() {
    write "$1" "$2"
    mkdir -p "obj/$(dirname "$1")"
    cc -w -Isrc -c -o "obj/${1%.c}.o" "$1"
}

check_includes() { lua5.4 "$ROOT/scripts/dev/check-includes.lua" src/*/*.[ch]; }

test_a_call_to_another_folders_library_is_found() {
    compile src/api/math/fine.c 'int lua_gettop(); int f() { return lua_gettop(); }'
    expect 0 bash "$ROOT/scripts/dev/check-layers.sh" obj
    compile src/gfx/draw/stray.c 'int SDL_Init(); int f() { return SDL_Init(); }'
    expect 1 bash "$ROOT/scripts/dev/check-layers.sh" obj
    assert_contains "$stderr" "src/gfx/draw/stray.c: calls SDL_Init"
}

test_an_include_against_the_order_of_folders_or_of_a_system_header_is_found() {
    write src/os/file.c $'#include "base/text.h"\n#include <unistd.h>'
    write src/api/fine.c $'#include "os/file.h"\n#include <lua.h>\n#include <stdio.h>'
    expect 0 check_includes
    write src/gfx/stray.c $'#include "app/top.h"\n#include <unistd.h>'
    write src/test/aside.c '#include "editor/panel/panel.h"'
    write src/base/heavy.c '#include <SDL.h>'
    expect 1 check_includes
    assert_contains "$stderr" "src/gfx/stray.c:1: src/gfx may not use app"
    assert_contains "$stderr" "src/gfx/stray.c:2: <unistd.h> is a system header"
    assert_contains "$stderr" "src/test may not use editor"
    assert_contains "$stderr" "src/base/heavy.c:1: <SDL.h>"
}

test_a_circle_of_more_than_three_modules_is_found() {
    write src/gfx/a.c '#include "gfx/b.h"'
    write src/gfx/b.h '#include "gfx/c.h"'
    write src/gfx/c.c $'#include "gfx/a.h"\n#include "gfx/d.h"'
    expect 0 check_includes
    write src/gfx/d.c '#include "gfx/b.h"'
    expect 1 check_includes
    assert_contains "$stderr" "in a circle: gfx/a, gfx/b, gfx/c, gfx/d"
}
