// What `-o` names: one picture, a numbered series, a film or a sound.
#pragma once

#include "base/path.h"
#include "media/video/video.h"

#include <stdint.h>

typedef struct {
    const char *path;
    VideoFormat video; // VIDEO_NONE for PNG, EXR and WAV
    bool wav, exr;
    // Where "%04d" or the like lies in the path; its length is 0 if there is none.
    int mark_start, mark_length, digits;
} Destination;

bool destination_parse(Destination *destination, const char *path, Error *err);
Path destination_frame(const Destination *destination, int64_t index);
