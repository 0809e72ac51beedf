// fx.Image.
#pragma once

#include "api/object.h"
#include "media/image.h"

// Pushes an empty fx.Image, which owns whatever is then put in it.
Image *image_push(lua_State *L);
// As image_push, for one that will take `bytes`: counts them with the GPU's, or raises.
Image *image_push_counted(lua_State *L, size_t bytes, const char *function);
Image *image_test(lua_State *L, int index); // NULL for anything else
