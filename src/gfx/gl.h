// For the files of this folder alone: OpenGL, and the names behind our objects.
#pragma once

#include "gfx/texture.h"

#include <glad/gl.h>

// Call before using GL directly. Issues the draws that are still being gathered, and makes the next
// draw set all of its state again.
void gl_take_over(void);

// Binds a texture's finished pixels, as stored, to GL_READ_FRAMEBUFFER. Calls gl_take_over.
void gl_bind_for_reading(Texture *texture, int layer, int mip);
