#include "test/test_host.h"

#include "api/gfx/image.h"
#include "api/gfx/texture.h"
#include "api/math/matrix.h"
#include "api/math/quat.h"
#include "api/math/vector.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "lua/key_order.h"
#include "test/test_case.h"
#include "test/test_pictures.h"
#include "test/test_scene.h"

#include <string.h>

static int l_where(lua_State *L) {
    test_case_push_where(L);
    return 1;
}

static int l_hint(lua_State *L) {
    const char *name = luaL_checkstring(L, 1), *keys[32] = {0};
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_Integer length = key_order_push_sorted(L, 2);
    size_t count = 0;
    for (lua_Integer i = 1; i <= length && count + 1 < COUNT_OF(keys); i++) {
        if (lua_rawgeti(L, -1, i) == LUA_TSTRING) keys[count++] = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    lua_pushstring(L, suggest_hint(name, keys).text);
    return 1;
}

static int l_components(lua_State *L) {
    if (lua_type(L, 1) != LUA_TUSERDATA) return 0;
    double values[16];
    float matrix[16];
    int count = quat_read(L, 1, values) ? 4 : vector_read(L, 1, values);
    if (count == 0 && matrix_read(L, 1, matrix))
        for (; count < 16; count++) values[count] = matrix[count];
    if (count == 0) return 0;
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, values[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int l_is_image(lua_State *L) {
    lua_pushboolean(L, image_test(L, 1) != NULL);
    return 1;
}

static int l_picture(lua_State *L) {
    lua_settop(L, 1);
    if (image_test(L, 1)) return 1;
    if (!test_scene_is(L, 1) && !texture_test(L, 1)) return 0;
    lua_getfield(L, 1, test_scene_is(L, 1) ? "image" : "read");
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

static int l_layers(lua_State *L) {
    if (!texture_test(L, 1)) return 0;
    const TextureDesc *desc = texture_desc(texture_check(L, 1));
    if (texture_layer_count(desc, 0) == 1) return 0;
    lua_pushstring(L, desc->shape == SHAPE_CUBE ? "face" : "slice");
    lua_pushinteger(L, texture_layer_count(desc, 0));
    return 2;
}

static int l_warn(lua_State *L) {
    context_warn(L, "%s", luaL_checkstring(L, 1));
    return 0;
}

static int l_frame_fault(lua_State *L) {
    test_check_image(L, 1);
    lua_getiuservalue(L, 1, 1);
    return 1;
}

static int l_non_finite(lua_State *L) {
    int x = 0, y = 0;
    size_t count = compare_count_non_finite(test_check_image(L, 1), &x, &y);
    lua_pushinteger(L, (lua_Integer)count);
    if (count == 0) return 1;
    lua_pushinteger(L, x);
    lua_pushinteger(L, y);
    return 3;
}

static int l_lines_of(lua_State *L) {
    Caller caller = context_caller(L);
    lua_Debug body;
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_getinfo(L, ">S", &body);
    if (!caller.file || body.linedefined != caller.line || body.source[0] != '@' ||
        strcmp(body.source + 1, caller.file) != 0 ||
        strcmp(caller.file, test_case_of(L)->desc.path) != 0)
        return 0;
    lua_pushinteger(L, body.linedefined);
    lua_pushinteger(L, body.lastlinedefined);
    return 2;
}

static int l_skip(lua_State *L) {
    TestCase *test = test_case_of(L);
    const char *reason = luaL_checkstring(L, 1);
    if (!test->skipped) test->skipped = memory_copy_text(reason);
    return 0;
}

static const luaL_Reg host_functions[] = {
    {"where", l_where},
    {"hint", l_hint},
    {"components", l_components},
    {"open", l_test_scene_open},
    {"picture", l_picture},
    {"layers", l_layers},
    {"warn", l_warn},
    {"is_image", l_is_image},
    {"frame_fault", l_frame_fault},
    {"non_finite", l_non_finite},
    {"difference", l_test_difference},
    {"snapshot", l_test_snapshot},
    {"motion", l_test_motion},
    {"skip", l_skip},
    {"lines_of", l_lines_of},
    {NULL, NULL},
};

void test_host_push(lua_State *L) {
    lua_newtable(L);
    luaL_setfuncs(L, host_functions, 0);
}
