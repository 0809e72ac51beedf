// Reads a sound at any speed, from any place. It keeps no state, so a seek gives the same samples.
#pragma once

#include "media/sound/sound.h"

typedef struct {
    const Sound *sound;
    double frame, step; // where the first sample is, and how far on each next one
    bool loop;
    bool mono;               // both channels of a stereo sound go to both sides
    float gain[2], slope[2]; // left and right: of the first sample, and what each next one adds
} Stretch;

void resample_prepare(void); // before another thread may call resample_add
void resample_add(const Stretch *stretch, float *mix, int frames);
