// The panel's private `host` module, as scripts/tools/panel/host.lua describes it.
#pragma once

#include "editor/nan_watch.h"
#include "editor/panel/panel_view.h"
#include "editor/remembered.h"
#include "editor/transport.h"
#include "gfx/output/present.h"

enum { PANEL_MAX_EVENTS = 256, PANEL_MAX_CLAIMS = 16 };

typedef struct Panel {
    Transport *transport;
    PanelView *view;
    Scene *tool; // NULL until first needed, and after it failed
    bool failed, warned;
    int64_t failed_generation; // the player's; the panel tries again after the next load
    Texture *canvas;
    PanelEvent events[PANEL_MAX_EVENTS];
    int event_count;
    Rect claims[PANEL_MAX_CLAIMS]; // here y is the top edge, from the top
    int claim_count;
    bool typing;
    double next_change_s;
    Tuned tuned;
    double next_remember_s;
    NanWatch nan_watch;
    DiskView *scene_files; // for logged frames, which may outlast their scene
    Buffer scratch;        // owned here, so that a Lua error leaks nothing
} Panel;

// Each adds its functions to the table on top of the stack.
void panel_open_queries(lua_State *L, Panel *panel);
void panel_open_params(lua_State *L, Panel *panel);
void panel_open_keys(lua_State *L, Panel *panel);
void panel_open_state(lua_State *L, Panel *panel);
void panel_open_actions(lua_State *L, Panel *panel);
void panel_open_inspect(lua_State *L, Panel *panel);

void panel_note_files(Panel *panel); // whenever the scene may have been replaced

static inline Panel *panel_of(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(1)); }
static inline Player *panel_player(lua_State *L) { return panel_of(L)->transport->player; }
