// Sounds in memory. One never changes once it is sealed, so scenes and threads can share it.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MIX_RATE = 48000 }; // frames a second; a frame of the mix is a left and a right sample
enum { SOUND_LEAST_RATE = 1000, SOUND_MOST_RATE = 384000 };

typedef struct {
    int references; // counted on the main thread only
    int channels;   // 1 or 2
    int rate;       // frames a second
    int64_t frames;
    uint64_t content_id; // equal for equal sounds
    float samples[];     // frame after frame
} Sound;

// Silent. Fill in its samples, then seal it.
Sound *sound_create(int64_t frames, int channels, int rate, Error *err);
bool sound_seal(Sound *sound, Error *err); // fails on a sample that is not finite
Sound *sound_retain(Sound *sound);
void sound_release(Sound *sound); // takes NULL

double sound_bytes(int64_t frames, int channels);
bool sound_fits(double bytes); // within the limit, beside all that exist
