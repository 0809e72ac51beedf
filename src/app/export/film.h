// A video that outlives Ctrl-C, even when the frame being drawn takes too long to wait for.
#pragma once

#include "app/export/spool.h"
#include "media/video/video.h"

typedef struct Film Film;

Film *film_open(const VideoDesc *desc, Error *err);
SpoolWriter film_write; // its data is the Film
// Destroys the film. Without `keep`, or without a frame, an older file stays as it was.
bool film_close(Film *film, bool keep, Error *err);
