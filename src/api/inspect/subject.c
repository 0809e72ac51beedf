#include "api/inspect/subject.h"

#include <lauxlib.h>
#include <stdlib.h>

void subject_raise(lua_State *L, const Error *err) {
    lua_pushstring(L, err->message);
    lua_error(L);
    abort(); // never reached
}

static int check_integer(lua_State *L, int index, const char *name, int least, int most) {
    int whole;
    lua_Integer value = lua_tointegerx(L, index, &whole);
    if (whole && value >= least && value <= most) return (int)value;
    lua_pushfstring(L, "%s must be a whole number from %d to %d, got %s", name, least, most,
                    luaL_tolstring(L, index, NULL));
    return lua_error(L);
}

int subject_integer(lua_State *L, int table, const char *key, int fallback, int least, int most) {
    int value = fallback;
    if (lua_getfield(L, table, key) != LUA_TNIL) value = check_integer(L, -1, key, least, most);
    lua_pop(L, 1);
    return value;
}

int subject_check_draw(lua_State *L, int arg, const Inspector *inspector) {
    return check_integer(L, arg, "draw", 1, (int)inspector_log(inspector)->draw_count) - 1;
}

Pixel subject_check_pixel(lua_State *L, int table, const Inspector *inspector, int draw) {
    const DrawLog *log = inspector_log(inspector);
    const TextureDesc *desc = &log->passes[log->draws[draw].pass].desc;
    return (Pixel){subject_integer(L, table, "x", 0, 0, desc->width - 1),
                   subject_integer(L, table, "y", 0, 0, desc->height - 1)};
}

static bool flag(lua_State *L, int table, const char *key) {
    lua_getfield(L, table, key);
    bool on = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return on;
}

Subject subject_check(lua_State *L, int table, const Inspector *inspector) {
    luaL_checktype(L, table, LUA_TTABLE);
    lua_getfield(L, table, "draw");
    int index = subject_check_draw(L, -1, inspector);
    lua_pop(L, 1);
    const LoggedDraw *draw = &inspector_log(inspector)->draws[index];
    int vertices = (int)mesh_data(draw->mesh)->geometry.vertex_count;
    return (Subject){index,
                     flag(L, table, "in_vertex"),
                     subject_check_pixel(L, table, inspector, index),
                     flag(L, table, "unseen"),
                     subject_integer(L, table, "vertex", 0, 0, vertices - 1),
                     subject_integer(L, table, "instance", 0, 0, draw->instances - 1)};
}
