// Reads a picture back through a pixel buffer, so that the GPU need not stop for it.
#pragma once

#include "gfx/texture/texture.h"

typedef struct Readback Readback;

Readback *readback_create(void);
void readback_destroy(Readback *readback); // takes NULL

// Asks for an 8-bit texture's pixels as they are now.
void readback_start(Readback *readback, Texture *texture);
// Waits for them. The image is bottom row first, and belongs to the readback: any thread may read
// it until the next start.
bool readback_finish(Readback *readback, Image *image, Error *err);
