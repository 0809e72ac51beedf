# The check in `make lint` that keeps each folder of src/ to its own business.

# compile PATH CODE
compile() {
    write "$1" "$2"
    mkdir -p "obj/$(dirname "$1")"
    cc -w -Isrc -c -o "obj/${1%.c}.o" "$1"
}

test_a_call_to_another_folders_library_and_an_include_from_below_are_found() {
    write src/app/top.h ""
    write src/base/bottom.h ""
    compile src/api/fine.c $'#include "base/bottom.h"\nint lua_gettop(); int f() { return lua_gettop(); }'
    expect 0 bash "$ROOT/scripts/dev/check-layers.sh" obj
    compile src/gfx/stray.c $'#include "app/top.h"\nint SDL_Init(); int f() { return SDL_Init(); }'
    expect 1 bash "$ROOT/scripts/dev/check-layers.sh" obj
    assert_contains "$stderr" "src/gfx may not use app"
    assert_contains "$stderr" "src/gfx/stray.c: calls SDL_Init"
}
