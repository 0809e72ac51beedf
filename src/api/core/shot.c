#include "api/core/shot.h"

#include "api/core/context.h"
#include "api/core/options.h"
#include "lua/fields.h"

#include <lauxlib.h>

static const double MAX_SECONDS = 1e5, LEAST_FPS = 0.001, MAX_FPS = 10000;

static Shot check_shot(lua_State *L) {
    static const char *const keys[] = {"duration", "fps", NULL};
    Options options = options_check(L, 1, "fx.shot", keys);
    Shot shot = {options_positive(&options, "duration", 0),
                 options_positive(&options, "fps", TICKS_PER_SECOND)};
    if (shot.duration_s == 0 || shot.duration_s > MAX_SECONDS)
        luaL_error(L, "fx.shot: give a 'duration', of at most %d seconds", (int)MAX_SECONDS);
    if (shot.fps < LEAST_FPS || shot.fps > MAX_FPS)
        luaL_error(L, "fx.shot: 'fps' must be from %f to %d", LEAST_FPS, (int)MAX_FPS);
    return shot;
}

static int l_shot(lua_State *L) {
    Context *context = context_of(L);
    if (!lua_isnone(L, 1)) {
        if (context->phase == PHASE_UPDATE || context->phase == PHASE_DRAW)
            return luaL_error(L, "fx.shot: call it while loading, outside update and draw");
        Shot shot = check_shot(L);
        if (context->shot.duration_s > 0)
            return luaL_error(L, "fx.shot: the scene has one already");
        context->shot = shot;
    }
    if (context->shot.duration_s == 0) {
        lua_pushnil(L);
        return 1;
    }
    lua_createtable(L, 0, 2);
    field_set_number(L, "duration", context->shot.duration_s);
    field_set_number(L, "fps", context->shot.fps);
    return 1;
}

void shot_open(lua_State *L) {
    lua_pushcfunction(L, l_shot);
    lua_setfield(L, -2, "shot");
}
