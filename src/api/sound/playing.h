// The part of fx.sound that plays: voices, the listener and the spectrum.
#pragma once

#include "media/sound/voices.h"

#include <lua.h>

int playing_start(lua_State *L, Sound *sound); // sound:play
void playing_open(lua_State *L);               // adds its names to the table on top

// For the scene. The first may raise, and goes before an update or a draw. The second goes after
// a load or an update.
void playing_refresh_spectrum(lua_State *L);
void playing_settle(lua_State *L);
Listener playing_listener(lua_State *L);
