// fx.sound, and fx.Sound: making a sound and measuring it.
#pragma once

#include "media/sound/sound.h"

#include <lua.h>

void sound_push(lua_State *L, Sound *sound); // takes a reference of its own
// Pushes a silent fx.Sound, to be filled in and sealed, or raises.
Sound *sound_push_new(lua_State *L, int64_t frames, int channels, int rate, const char *function);
Sound *sound_test(lua_State *L, int index); // NULL for anything else

void sound_open(lua_State *L);
