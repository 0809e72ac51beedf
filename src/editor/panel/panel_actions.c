// What the panel can do to the run.
#include "editor/panel/panel_host.h"

#include "editor/flight.h"
#include "window/window.h"

#include <lauxlib.h>

static Transport *transport_of(lua_State *L) { return panel_of(L)->transport; }

static int l_claim(lua_State *L) {
    Panel *panel = panel_of(L);
    Rect claim = {(int)luaL_checknumber(L, 1), (int)luaL_checknumber(L, 2),
                  (int)luaL_checknumber(L, 3), (int)luaL_checknumber(L, 4)};
    if (panel->claim_count < PANEL_MAX_CLAIMS) panel->claims[panel->claim_count++] = claim;
    return 0;
}

static int l_switch(lua_State *L) {
    static const char *const names[] = {
        "help", "error_folded", "replay_on_save", "keeping_targets", "metering", NULL};
    Panel *panel = panel_of(L);
    bool on = lua_toboolean(L, 2);
    switch (luaL_checkoption(L, 1, NULL, names)) {
    case 0: panel->view->help = on; break;
    case 1: panel->view->error_folded = on; break;
    case 2: transport_set_replay_on_save(panel->transport, on); break;
    case 3: profile_keep_targets(on); break;
    default: transport_set_metering(panel->transport, on); break;
    }
    return 0;
}

static int l_redraw(lua_State *L) {
    transport_redraw(transport_of(L));
    return 0;
}

static int l_pause(lua_State *L) {
    transport_pause(transport_of(L), lua_toboolean(L, 1));
    return 0;
}

static int l_seek(lua_State *L) {
    transport_seek(transport_of(L), luaL_checkinteger(L, 1));
    return 0;
}

static int l_step(lua_State *L) {
    transport_step(transport_of(L), luaL_checkinteger(L, 1));
    return 0;
}

static int l_restart(lua_State *L) {
    transport_restart(transport_of(L));
    return 0;
}

static int l_cycle_speed(lua_State *L) {
    transport_cycle_speed(transport_of(L), lua_toboolean(L, 1));
    return 0;
}

static int l_set_loop(lua_State *L) {
    transport_set_loop(transport_of(L), luaL_optinteger(L, 1, -1), luaL_optinteger(L, 2, -1));
    return 0;
}

static int l_fly(lua_State *L) {
    flight_switch(transport_of(L), panel_of(L)->view, lua_toboolean(L, 1));
    return 0;
}

static int l_copy_camera(lua_State *L) {
    flight_copy_camera(transport_of(L));
    return 0;
}

static int l_copy(lua_State *L) {
    window_copy(luaL_checkstring(L, 1));
    return 0;
}

static int l_remember_width(lua_State *L) {
    remember_panel_width(luaL_checknumber(L, 1));
    return 0;
}

static const luaL_Reg action_functions[] = {
    {"claim", l_claim},
    {"switch", l_switch},
    {"redraw", l_redraw},
    {"pause", l_pause},
    {"seek", l_seek},
    {"step", l_step},
    {"restart", l_restart},
    {"cycle_speed", l_cycle_speed},
    {"set_loop", l_set_loop},
    {"fly", l_fly},
    {"copy_camera", l_copy_camera},
    {"copy", l_copy},
    {"remember_width", l_remember_width},
    {NULL, NULL},
};

void panel_open_actions(lua_State *L, Panel *panel) {
    lua_pushlightuserdata(L, panel);
    luaL_setfuncs(L, action_functions, 1);
}
