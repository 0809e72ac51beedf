// What a scene is playing. It is plain data: a tick's samples follow from that tick's voices alone,
// so a tick mixes nothing, and a copy can be resumed.
#pragma once

#include "media/sound/sound.h"

enum { TICK_FRAMES = 800 }; // of the mix
enum { MOST_VOICES = 256, REMEMBERED_TICKS = 64 };

// What a scene may change while a voice plays.
typedef struct {
    double gain, pitch, pan;
    double position[3], radius; // m; it gets no louder within the radius
    bool placed;
} VoiceControls;

// One playing of a sound. Times count frames of the mix.
typedef struct {
    Sound *sound;
    int64_t id;      // below 0 if it was played while loading
    uint64_t origin; // of such a voice: a hash of how it was played
    VoiceControls controls;
    bool loop, delayed;
    int64_t start, end;   // the end is INT64_MAX until it is stopped
    int64_t anchor;       // a time from which its pitch has held,
    double anchor_frame;  // and its place in the sound then
    float from[2], to[2]; // left and right gain, at the start and the end of the tick
    bool fresh;           // it has no earlier gain to glide from
} Voice;

typedef struct {
    double position[3], right[3];
} Listener;

// The voices of a tick that is over.
typedef struct {
    int references;
    float *magnitudes; // NULL until the spectrum needs them
    size_t count;
    Voice items[];
} Score;

// All zero is silence at tick 0.
typedef struct {
    Voice *items;
    size_t count, capacity;
    int64_t tick, played, played_while_loading;
    Score *past[REMEMBERED_TICKS]; // by tick, in a ring; all NULL if nothing was ever played
    bool used;                     // something was
} Voices;

typedef struct {
    VoiceControls controls;
    bool loop, loading;
    double delay_s, offset_s;
} Playing;

// Returns the voice's id, or 0 if there are too many.
int64_t voices_play(Voices *voices, Sound *sound, const Playing *playing);
Voice *voices_find(const Voices *voices, int64_t id); // NULL once it has ended
void voices_control(const Voices *voices, Voice *voice, const VoiceControls *controls);
void voices_stop(const Voices *voices, Voice *voice); // it fades out over this tick

// These two go around each update. A load needs only the second.
void voices_next_tick(Voices *voices);
void voices_settle(Voices *voices, const Listener *listener);
bool voices_are_placed(const Voices *voices); // some are, so the listener matters

// Takes up the run of `before` in a scene that has just loaded. What updates played goes on. What
// the load played takes the place of what the earlier load did, as if it had begun with the run.
void voices_resume(Voices *voices, const Voices *before);
Voices voices_copy(const Voices *voices);
void voices_free(Voices *voices);

// Overwrites TICK_FRAMES frames with this tick, or one of the remembered. It does not clip.
void voices_mix(const Voices *voices, int64_t tick, float *mix);
Score *voices_score(const Voices *voices, int64_t tick); // NULL if silent, or not remembered

double voice_step(const Voice *voice); // frames of its sound for each of the mix
double voice_frame_at(const Voice *voice, double time);
bool voice_is_over(const Voice *voice, int64_t time);
