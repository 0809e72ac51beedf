// Carries finished frames from the GPU to threads that encode them, while later frames are drawn.
#pragma once

#include "base/buffer.h"
#include "gfx/texture/texture.h"

// Runs on another thread. The frame has 8 bits a channel and its bottom row first. `scratch` is
// empty, and keeps its memory from frame to frame.
typedef bool SpoolWriter(void *data, int64_t index, const Image *frame, Buffer *scratch,
                         Error *err);

typedef struct Spool Spool;

// With one thread, frames are written in order.
Spool *spool_create(int threads, SpoolWriter *write, void *data);
// Waits while every thread is busy. Fails if an earlier frame could not be written.
bool spool_add(Spool *spool, Texture *picture, Error *err);
// Writes what is left, unless something failed, and destroys the spool.
bool spool_finish(Spool *spool, Error *err);
