// Sampler objects, one for each way to sample, and the blank textures that stand in for unset ones.
#pragma once

#include "gfx/gl.h"
#include "gfx/texture/texture.h"

GLuint sampler_get(Sampling sampling, bool compare);
Texture *sampler_blank_texture(Shape shape, bool depth, Error *err);
void sampler_close(void);
