// Logged frames for the panel's page of a pixel, and for its NaN badge.
#include "api/inspect/inspection.h"
#include "editor/panel/panel_host.h"
#include "player/frame_log.h"

#include <lauxlib.h>

static int l_log_frame(lua_State *L) {
    Panel *panel = panel_of(L);
    Player *player = panel_player(L);
    bool step = lua_toboolean(L, 1);
    Inspector **inspector = inspection_push(L);
    if (!player_scene(player) || player_broken(player) || player_seeking(player, NULL, NULL))
        return 0;
    double ticks = (double)(player_tick(player) + step) + panel->transport->owed;
    Failure failure;
    DrawLog *log = frame_log_take(player, ticks / TICKS_PER_SECOND, step, &failure);
    panel_note_files(panel);
    if (step) transport_redraw(panel->transport);
    if (!log) return luaL_error(L, "%s", failure.error.message);
    *inspector = inspector_create(log, &panel->scene_files);
    return 1;
}

static int l_watched_frame(lua_State *L) {
    Panel *panel = panel_of(L);
    NanWatch *watch = &panel->nan_watch;
    if (!watch->log) return 0;
    Inspector **inspector = inspection_push(L);
    *inspector = inspector_create(watch->log, &panel->scene_files);
    watch->log = NULL;
    lua_pushboolean(L, watch->bad_floats);
    return 2;
}

static int l_picture_id(lua_State *L) {
    const Texture *picture = player_picture(panel_player(L));
    lua_pushinteger(L, picture ? (lua_Integer)texture_content_id(picture) : 0);
    return 1;
}

static const luaL_Reg inspect_functions[] = {
    {"log_frame", l_log_frame},
    {"watched_frame", l_watched_frame},
    {"picture_id", l_picture_id},
    {NULL, NULL},
};

void panel_note_files(Panel *panel) {
    const Scene *scene = player_scene(panel->transport->player);
    panel->scene_files = scene ? scene_context(scene)->files : NULL;
}

void panel_open_inspect(lua_State *L, Panel *panel) {
    lua_pushlightuserdata(L, panel);
    luaL_setfuncs(L, inspect_functions, 1);
}
