// Runs scripts/tools/panel, which draws over a copy of the picture and works the transport.
#pragma once

#include "editor/panel/panel_view.h"
#include "editor/transport.h"

typedef struct Panel Panel;

// Both must outlive it. The panel may change the view's switches.
Panel *panel_create(Transport *transport, PanelView *view);
void panel_destroy(Panel *panel); // takes NULL

// Stores the values that the user has tuned. Call it before the transport's player goes.
void panel_remember(Panel *panel);

// As of the last panel_draw.
bool panel_covers(const Panel *panel, double x, double y);
bool panel_typing(const Panel *panel);

void panel_send(Panel *panel, const PanelEvent *event);
// When the panel will look different even if nothing happens, by clock_seconds; may be infinite.
double panel_next_change_s(const Panel *panel);

// Handles the events sent, and returns what the window should show, which is NULL for nothing. If
// the panel fails, it says so once, and this is the bare picture until the scene next loads.
Texture *panel_draw(Panel *panel);
