// Measures of sound: the spectrum that shaders read, and the levels that tests do.
#pragma once

#include "media/sound/voices.h"

enum { SPECTRUM_BINS = 512 };

// As Shadertoy gives them, of the mix up to the start of the voices' tick.
typedef struct {
    uint8_t spectrum[SPECTRUM_BINS], waveform[SPECTRUM_BINS];
} Analysis;

Analysis analysis_of(const Voices *voices);

typedef struct {
    int64_t first, end;     // frames
    int channel;            // from 0, or -1 for all
    double low_hz, high_hz; // 0 and INFINITY take in everything
} Excerpt;

double analysis_peak(const Sound *sound, const Excerpt *excerpt); // of all frequencies
double analysis_rms(const Sound *sound, const Excerpt *excerpt);
