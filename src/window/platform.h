// The process's one OpenGL context.
#pragma once

#include "base/error.h"

// Makes a GL 3.3 core context current without a display, and calls gfx_open.
bool platform_open_headless(Error *err);
// Calls gfx_close, and ends the context.
void platform_close(void);
