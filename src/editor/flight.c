#include "editor/flight.h"

#include "window/window.h"

#include <math.h>

// The camera that the mouse orbits, as the scene last drew with it, or NULL.
static const View *scene_view(const Player *player) {
    const Scene *scene = player_scene(player);
    const CameraChoice *cameras = scene ? &scene_context(scene)->cameras : NULL;
    return cameras && cameras->drawn ? &cameras->drawn_view : NULL;
}

void flight_switch(Transport *transport, PanelView *view, bool on) {
    view->flying = on && scene_view(transport->player);
    if (on && !view->flying)
        transport_announce(transport, "",
                           "nothing to fly: the scene draws with no camera that orbits");
}

void flight_steer(Player *player, const double turn[2], const double move[3]) {
    const View *view = scene_view(player);
    if (view) player_set_orbit(player, view_fly(view, player_orbit(player), turn, move));
}

// To a ten-thousandth of the distance to the target.
static void add_point(Buffer *text, const char *name, const double point[3], double distance) {
    double unit = pow(10, floor(log10(distance)) - 4);
    buffer_format(text, "%s = {", name);
    for (int i = 0; i < 3; i++)
        buffer_format(text, "%s %.12g", i ? "," : "", round(point[i] / unit) * unit + 0.0);
    buffer_add_text(text, " }, ");
}

void flight_copy_camera(Transport *transport) {
    if (!scene_view(transport->player)) return;
    View view = *scene_view(transport->player);
    Orbit orbit = player_orbit(transport->player);
    view_orbit(&view, &orbit);
    const double *from = view.position, *to = view.target;
    double distance = hypot(hypot(from[0] - to[0], from[1] - to[1]), from[2] - to[2]);
    Buffer text = {0};
    buffer_add_text(&text, "fx.camera { ");
    add_point(&text, "position", view.position, distance);
    add_point(&text, "target", view.target, distance);
    if (view.up[0] != 0 || view.up[1] <= 0 || view.up[2] != 0) add_point(&text, "up", view.up, 1);
    bool ortho = view.ortho_m > 0;
    buffer_format(&text, "%s = %.6g }", ortho ? "ortho" : "fov",
                  ortho ? view.ortho_m : view.fov_degrees);
    window_copy(buffer_text(&text));
    transport_announce(transport, "copied ", buffer_text(&text));
    buffer_free(&text);
}
