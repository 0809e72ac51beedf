// Flying the scene's camera. A flight is an Orbit like any other, so it goes through the journal.
#pragma once

#include "editor/panel/panel_view.h"
#include "editor/transport.h"

void flight_switch(Transport *transport, PanelView *view, bool on); // says why, if it cannot
// `turn` is right and down, in radians. `move` is right, up and forward, in distances from the
// scene's camera to its target.
void flight_steer(Player *player, const double turn[2], const double move[3]);
void flight_copy_camera(Transport *transport); // as Lua, to the clipboard and the terminal
