// For tests of the panel: one over scene.lua, in a window of 400 by 400 that is never opened.
#pragma once

#include "workshop.h"

#include "editor/panel/panel.h"

// The middle of each tab.
enum { TAB_PARAMS = 127, TAB_PASSES = 227, TAB_STATE = 278, TAB_LUA = 318, TABS_Y = 45 };

static Transport transport;
static PanelView view;
static Panel *panel;

static inline int ignore_report(const Failure *failure) { return failure->usage; }

static inline void open_panel(void) {
    assert_true(transport_open(
        &transport, &(TransportDesc){.player = create_player(true), .report = ignore_report}));
    if (transport.rejected.active) fail_msg("%s", transport.rejected.failure.error.message);
    view = (PanelView){.width = 400, .height = 400, .scale = 1, .shown = true};
    panel = panel_create(&transport, &view);
}

static inline void close_panel(void) {
    panel_destroy(panel);
    transport_close(&transport);
}

// A panel that has failed hands back the bare picture.
static inline Texture *draw(void) {
    transport_update(&transport, 1.0 / 60);
    Texture *shown = panel_draw(panel);
    assert_ptr_not_equal(shown, player_picture(transport.player));
    return shown;
}

static inline void click(double x, double y) {
    panel_send(panel, &(PanelEvent){.kind = PANEL_PRESS, .x = x, .y = y});
    panel_send(panel, &(PanelEvent){.kind = PANEL_RELEASE, .x = x, .y = y});
}

static inline void assert_color(Texture *texture, int x, int y, const float expected[3]) {
    Image image;
    Error err;
    float found[4];
    assert_true(texture_read(texture, 0, 0, &image, &err));
    image_pixel(&image, x, y, found);
    image_free(&image);
    assert_memory_equal(found, expected, 3 * sizeof(float));
}
