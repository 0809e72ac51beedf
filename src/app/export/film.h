// A video that outlives Ctrl-C, even when the frame being drawn takes too long to wait for.
#pragma once

#include "app/export/spool.h"
#include "media/video/video.h"

typedef struct Film Film;

Film *film_open(const VideoDesc *desc, int64_t frames, Error *err);
SpoolWriter film_write; // its data is the Film
// Destroys the film. Only one with all its frames replaces an older file. Without `keep`, or
// without a frame, nothing is written.
bool film_close(Film *film, bool keep, Error *err);
