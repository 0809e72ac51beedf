#include "test/test_inspect.h"

#include "api/core/options.h"
#include "api/inspect/inspection.h"
#include "lua/fields.h"
#include "os/bundle.h"
#include "player/frame_log.h"

#include <lauxlib.h>
#include <limits.h>

static const char FUNCTION[] = "scene:inspect";

static void copy_integer(const Options *options, const char *key, int least) {
    if (options_has(options, key))
        field_set_integer(options->L, key, options_integer(options, key, 0, least, INT_MAX - 1));
}

static void push_query(const Options *options, const Settings *settings) {
    lua_State *L = options->L;
    lua_newtable(L);
    field_set_integer(L, "width", settings->width);
    field_set_integer(L, "height", settings->height);
    field_set_string(L, "at", options_string(options, "at", NULL));
    field_set_string(L, "value", options_string(options, "value", NULL));
    field_set_string(L, "pass", options_string(options, "pass", NULL));
    copy_integer(options, "turn", 1);
    copy_integer(options, "draw", 1);
    copy_integer(options, "vertex", 0);
    copy_integer(options, "instance", 0);
    double pixel[4];
    if (!options_vector(options, "pixel", 2, pixel)) return;
    lua_createtable(L, 2, 0);
    for (int i = 0; i < 2; i++) {
        lua_pushnumber(L, pixel[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "pixel");
}

bool test_inspect(lua_State *L, Player *player, double *time, Failure *failure) {
    static const char *const keys[] = {"pixel", "at",     "value",    "turn", "draw",
                                       "pass",  "vertex", "instance", "step", NULL};
    Options options = options_check(L, 2, FUNCTION, keys);
    bool step = options_bool(&options, "step", false);
    Inspector **inspector = inspection_push(L);
    int frame = lua_gettop(L);
    lua_toclose(L, frame);
    vm_load_file(L, bundle_path("scripts/tools/inspect/test.lua").text);
    lua_call(L, 0, 1);
    lua_pushvalue(L, frame);
    push_query(&options, &scene_context(player_scene(player))->settings);

    if (step) *time = (double)(player_tick(player) + 1) / TICKS_PER_SECOND;
    DrawLog *log = frame_log_take(player, *time, step, failure);
    if (!log) return false;
    *inspector = inspector_create(log, &scene_context(player_scene(player))->files);
    if (lua_pcall(L, 2, 1, 0) == LUA_OK) return true;
    Error err;
    error_set(&err, "%s", luaL_tolstring(L, -1, NULL));
    return context_raise(L, FUNCTION, &err);
}
