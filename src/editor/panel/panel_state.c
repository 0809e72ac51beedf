// The panel's way into the scene's own Lua state. Requests and answers cross as plain data.
#include "editor/panel/panel_host.h"

#include "api/core/plain.h"
#include "editor/panel/prompt.h"
#include "editor/panel/state_access.h"

#include <lauxlib.h>

typedef void Responder(lua_State *L, int request);

typedef struct {
    Responder *respond;
    Buffer *bytes; // the request, and then the answer
} Exchange;

static int run_in_scene(lua_State *L) {
    const Exchange *exchange = lua_touserdata(L, 1);
    plain_unpack(L, exchange->bytes);
    exchange->respond(L, lua_gettop(L));
    buffer_truncate(exchange->bytes, 0);
    plain_pack(L, -1, "the answer", exchange->bytes);
    return 0;
}

// Pushes the answer, or nil and a message.
static bool ask(lua_State *L, Responder *respond) {
    Exchange exchange = {respond, &panel_of(L)->scratch};
    Scene *scene = player_scene(panel_player(L));
    Failure failure = {.error = {"the scene has not loaded"}};
    buffer_truncate(exchange.bytes, 0);
    plain_pack(L, 1, "the request", exchange.bytes);
    if (scene &&
        scene_run_tool(scene, run_in_scene, &exchange, NULL, LIMIT_CALLBACK_TIME, &failure)) {
        plain_unpack(L, exchange.bytes);
        return true;
    }
    lua_pushnil(L);
    lua_pushstring(L, failure.error.message);
    return false;
}

static void note_change(lua_State *L, const char *why) {
    player_mark_unreplayable(panel_player(L), why);
    transport_redraw(panel_of(L)->transport);
}

static int l_list_state(lua_State *L) { return ask(L, state_access_list) ? 1 : 2; }

static int l_edit_state(lua_State *L) {
    player_stop_seeking(panel_player(L));
    if (!ask(L, state_access_edit)) return 2;
    note_change(L, "fx.state was edited");
    return 1;
}

static int l_prompt(lua_State *L) {
    player_stop_seeking(panel_player(L));
    bool answered = ask(L, prompt_answer);
    // What was stopped half way may have changed anything.
    bool changed = !answered;
    if (answered) {
        lua_getfield(L, -1, "changed");
        changed = lua_toboolean(L, -1);
        lua_pop(L, 1);
    }
    if (changed) note_change(L, "Lua was run from the prompt");
    return answered ? 1 : 2;
}

static const luaL_Reg state_functions[] = {
    {"list_state", l_list_state}, {"edit_state", l_edit_state}, {"prompt", l_prompt}, {NULL, NULL}};

void panel_open_state(lua_State *L, Panel *panel) {
    lua_pushlightuserdata(L, panel);
    luaL_setfuncs(L, state_functions, 1);
}
