// For this folder: starting SDL and making the OpenGL context, with or without a display.
#pragma once

#include "base/error.h"

#include <SDL.h>

bool platform_start_video(bool headless, Error *err);
// Makes the window and its context, and calls gfx_open. platform_close ends all three.
SDL_Window *platform_open_context(const char *title, int width, int height, Uint32 window_flags,
                                  Error *err);
