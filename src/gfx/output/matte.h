// Stands in for the screen while its alpha is kept, and gives straight alpha whatever was drawn.
//
// An unblended draw writes straight alpha, but blending leaves colour multiplied by alpha. So the
// first blended draw multiplies what is there, later unblended ones are multiplied as they land,
// and the end divides again. Sixteen bits make that lossless for eight.
#pragma once

#include "gfx/draw/pass.h"

typedef struct Matte Matte;

Matte *matte_create(Error *err);
void matte_destroy(Matte *matte); // takes NULL

// A frame draws into the texture that the first returns, and the last puts it on the screen.
Texture *matte_begin(Matte *matte, const Texture *screen, Error *err);
bool matte_before_draw(Matte *matte, Pass *pass, const Shader *shader, Error *err);
void matte_before_clear(Matte *matte, const Pass *pass);
bool matte_end(Matte *matte, Texture *screen, Error *err);
