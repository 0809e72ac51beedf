// The panel's way to the keys of parameters and of the camera.
#include "editor/panel/panel_host.h"

#include "lua/fields.h"

#include <lauxlib.h>

enum { MOST_CHANGES = 64 };

// From the journal, which has new keys while the replay that they start is still under way.
static int l_keys(lua_State *L) {
    const Overrides *overrides = &player_journal(panel_player(L))->overrides;
    const Scene *scene = player_scene(panel_player(L));
    lua_newtable(L);
    for (size_t i = 0; scene && i < overrides->count; i++) {
        const Override *item = &overrides->items[i];
        if (!keys_lines(item->text)) continue;
        Error refusal;
        const Param *param = params_find(&scene_context(scene)->params, item->name, &refusal);
        if (param && param_accepts(param, item->text, &refusal))
            field_set_string(L, item->name, keys_lines(item->text));
    }
    return 1;
}

// Leaves the text on the stack.
static char *marked(lua_State *L, const char *lines) {
    return (char *)lua_pushfstring(L, "%s%s", KEYS_MARK, lines);
}

// Takes back what was only tried, since the replay that brings it for good may be stopped.
static void restore_keys(const Player *player, const char *name) {
    const char *text = overrides_get(&player_journal(player)->overrides, name);
    Error refusal;
    if (keys_lines(text) && player_scene(player) && !player_seeking(player, NULL, NULL))
        scene_set_param(player_scene(player), name, text, &refusal);
}

static int l_set_keys(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t count = lua_rawlen(L, 1);
    luaL_argcheck(L, count <= MOST_CHANGES, 1, "too many changes");
    luaL_checkstack(L, 5 * MOST_CHANGES, NULL);
    Override changes[MOST_CHANGES];
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, 1, (lua_Integer)i + 1);
        lua_getfield(L, -1, "name");
        lua_getfield(L, -2, "text");
        lua_getfield(L, -3, "lines");
        changes[i] = (Override){(char *)luaL_checkstring(L, -3), (char *)lua_tostring(L, -2)};
        if (lua_isstring(L, -1)) changes[i].text = marked(L, lua_tostring(L, -1));
        restore_keys(panel_player(L), changes[i].name);
    }
    lua_pushboolean(L, transport_set_params(panel_of(L)->transport, changes, count));
    return 1;
}

// Only the scene on show learns of them, so that a drag needs no replay until it ends.
static int l_try_keys(lua_State *L) {
    Player *player = panel_player(L);
    const char *name = luaL_checkstring(L, 1), *text = marked(L, luaL_checkstring(L, 2));
    Error refusal;
    if (!player_scene(player) || player_seeking(player, NULL, NULL) ||
        !scene_set_param(player_scene(player), name, text, &refusal))
        return 0;
    transport_pause(panel_of(L)->transport, true);
    transport_redraw(panel_of(L)->transport);
    return 0;
}

static int l_camera(lua_State *L) {
    const Player *player = panel_player(L);
    const Scene *scene = player_scene(player);
    if (!scene || !scene_context(scene)->cameras.drawn) return 0;
    View view = scene_context(scene)->cameras.drawn_view;
    Orbit orbit = player_orbit(player);
    view_orbit(&view, &orbit);
    lua_newtable(L);
    field_set_string(L, "position", param_format_numbers(view.position, 3).text);
    field_set_string(L, "target", param_format_numbers(view.target, 3).text);
    if (view.ortho_m == 0)
        field_set_string(L, "fov", param_format_numbers(&view.fov_degrees, 1).text);
    return 1;
}

static int l_reset_orbit(lua_State *L) {
    player_set_orbit(panel_player(L), (Orbit){0});
    return 0;
}

static int l_shot_length(lua_State *L) {
    const Scene *scene = player_scene(panel_player(L));
    double seconds = scene ? scene_context(scene)->shot.duration_s : 0;
    if (seconds == 0) return 0;
    lua_pushinteger(L, scene_ticks_before(seconds));
    return 1;
}

static const luaL_Reg key_functions[] = {
    {"keys", l_keys},     {"set_keys", l_set_keys},       {"try_keys", l_try_keys},
    {"camera", l_camera}, {"reset_orbit", l_reset_orbit}, {"shot_length", l_shot_length},
    {NULL, NULL},
};

void panel_open_keys(lua_State *L, Panel *panel) {
    lua_pushlightuserdata(L, panel);
    luaL_setfuncs(L, key_functions, 1);
}
