#include "api/core/input.h"

#include "api/core/context.h"
#include "api/core/guard.h"
#include "api/math/vector.h"
#include "base/suggest.h"

#include <string.h>

static int check_key(lua_State *L, int arg) {
    const char *name = luaL_checkstring(L, arg);
    int key = input_key(name);
    if (key >= 0) return key;
    const char *nearest = suggest_nearest(name, input_key_names());
    if (nearest) return luaL_error(L, "unknown key '%s' (did you mean '%s'?)", name, nearest);
    return luaL_error(L, "unknown key '%s' (names are like 'a', 'left shift' and 'mouse_left')",
                      name);
}

static int push_flag(lua_State *L, int flag) {
    lua_pushboolean(L, context_of(L)->input.keys[check_key(L, 1)] & flag);
    return 1;
}

static int l_input_down(lua_State *L) { return push_flag(L, KEY_DOWN); }
static int l_input_pressed(lua_State *L) { return push_flag(L, KEY_PRESSED); }
static int l_input_released(lua_State *L) { return push_flag(L, KEY_RELEASED); }

static int l_input_index(lua_State *L) {
    const Input *input = &context_of(L)->input;
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (strcmp(key, "mouse") == 0)
        vector_push(L, input->mouse, 2);
    else if (strcmp(key, "wheel") == 0)
        lua_pushnumber(L, input->wheel);
    else
        lua_pushnil(L);
    return 1;
}

static int l_input_newindex(lua_State *L) { return luaL_error(L, "fx.input is read-only"); }

void input_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"down", l_input_down},
                                         {"pressed", l_input_pressed},
                                         {"released", l_input_released},
                                         {NULL, NULL}};
    static const luaL_Reg metamethods[] = {
        {"__index", l_input_index}, {"__newindex", l_input_newindex}, {NULL, NULL}};
    luaL_newlib(L, functions);
    guard_table(L, metamethods);
    lua_setfield(L, -2, "input");
}
