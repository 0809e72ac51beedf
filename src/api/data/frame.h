// The moment and the screen that a scene is asked to draw.
#pragma once

#include "gfx/texture/texture.h"

enum { TICKS_PER_SECOND = 60 };

// The user's offset to the orbiting camera. Zero leaves it alone.
typedef struct {
    double yaw, pitch; // radians about the target; positive moves the eye right and up
    double zoom;       // the distance is multiplied by exp(zoom)
    double pan[2];     // right and up, in distances to the target
    double dolly;      // forward, in the same; the target moves too
} Orbit;

// What one call of fx.draw is for.
typedef struct {
    Texture *screen; // of the scene's size, with depth
    double time;     // s
    Orbit orbit;
    int sample;             // with --samples, from 0
    double sample_interval; // s, if they are spread over time
    double jitter[2];       // pixels
    struct Matte *matte;    // only if the frame's alpha is kept
    bool blind; // only the script runs, and its draws are left out; this spoils its caches
} Frame;
