// Plays a scene's voices against a device's clock. It follows the voices and not their samples, so
// it plays on through a slow frame, and a scene that is loaded again changes nothing that it hears.
#pragma once

#include "media/sound/voices.h"

typedef struct Channel Channel;

// All zero is silent. Times are the scene's, in frames of the mix. Two threads must take turns.
typedef struct {
    Channel *channels;
    size_t count, capacity;
    bool running;
    double speed;
    double cursor;       // the time of the next frame to be rendered
    double goal, behind; // where the latest pace sent the scene, and how far it fell short before
    double late;         // how long ago the first of this frame's ticks should have been heard
} LiveMix;

typedef struct {
    double time_s, speed; // the scene's
    double elapsed_s;     // on the clock, since the last frame
    double silent_step_s; // how much of that a scene with no sound would play
} LiveFrame;

// Call it before a frame's ticks. Returns the seconds of the clock that the scene should play to be
// in step. If the scene cannot keep up, the sound goes back to it.
double live_mix_pace(LiveMix *mix, const Voices *voices, const LiveFrame *frame);
void live_mix_follow(LiveMix *mix, const Voices *voices); // after each tick
void live_mix_hush(LiveMix *mix);                         // fades out, until the next pace
void live_mix_free(LiveMix *mix);

// For the device's thread: overwrites stereo frames. It neither allocates nor frees.
void live_mix_render(LiveMix *mix, float *out, int frames);
