// WAV, AIFF, Ogg, FLAC and MP3 files, decoded by libsndfile.
#pragma once

#include "media/sound/sound.h"

Sound *sound_file_load(const char *path, Error *err); // errors name the file
