// fx.Image.
#pragma once

#include "lua/object.h"
#include "media/image/image.h"

// Pushes an empty fx.Image, which owns whatever is then put in it. Counts the `bytes` that it will
// take with the GPU's, or raises. Its one user value is for whoever makes it.
Image *image_push_counted(lua_State *L, size_t bytes, const char *function);
Image *image_test(lua_State *L, int index); // NULL for anything else
