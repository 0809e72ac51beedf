#include "window/speaker.h"

#include "base/memory.h"
#include "os/clock.h"

#include <SDL.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BUFFER_FRAMES = 512 };
static const float LEVEL = 0.5F; // 6 dB below an export, which also leaves room before it clips
static const double OPENING_S = 1, MUTING_S = 0.02;
static const double CLOSING_S = 0.04; // for a fade to get through the device's buffers

typedef enum { SPEAKER_UNTRIED, SPEAKER_ON, SPEAKER_MISSING } SpeakerState;

struct Speaker {
    SpeakerState state;
    SDL_AudioDeviceID device; // 0 if there is none
    LiveFrame latest;

    // The device's lock guards these.
    LiveMix mix;
    bool muted;
    double opening, unmuting; // each from 0 to 1
};

Speaker *speaker_create(void) {
    Speaker *speaker = memory_zeroed(1, sizeof *speaker);
    speaker->unmuting = speaker->latest.speed = 1;
    return speaker;
}

Speaker *speaker_create_unplugged(void) {
    Speaker *speaker = speaker_create();
    speaker->state = SPEAKER_ON;
    return speaker;
}

void speaker_pull(Speaker *speaker, float *samples, int frames) {
    live_mix_render(&speaker->mix, samples, frames);
    double unmuting_step = (speaker->muted ? -1 : 1) / (MUTING_S * MIX_RATE);
    for (float *frame = samples; frame < samples + (size_t)2 * frames; frame += 2) {
        speaker->opening = fmin(speaker->opening + 1 / (OPENING_S * MIX_RATE), 1);
        speaker->unmuting = fmin(fmax(speaker->unmuting + unmuting_step, 0), 1);
        float level = (float)(speaker->opening * speaker->unmuting);
        for (int side = 0; side < 2; side++)
            frame[side] = level * fminf(fmaxf(LEVEL * frame[side], -1), 1);
    }
}

static void fill(void *speaker, Uint8 *bytes, int size) {
    speaker_pull(speaker, (float *)(void *)bytes, size / (int)sizeof(float[2]));
}

static void open_device(Speaker *speaker) {
    SDL_AudioSpec wanted = {.freq = MIX_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill,
                            .userdata = speaker};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    speaker->state = speaker->device ? SPEAKER_ON : SPEAKER_MISSING;
    if (speaker->device)
        SDL_PauseAudioDevice(speaker->device, 0);
    else
        fprintf(stderr,
                "rainbox: warning: there is no sound device, so the scene runs silent (%s)\n",
                SDL_GetError());
}

static bool lock(const Speaker *speaker) {
    if (!speaker || speaker->state != SPEAKER_ON) return false;
    if (speaker->device) SDL_LockAudioDevice(speaker->device);
    return true;
}

static void unlock(const Speaker *speaker) {
    if (speaker->device) SDL_UnlockAudioDevice(speaker->device);
}

double speaker_pace(Speaker *speaker, const Voices *voices, const LiveFrame *frame) {
    if (speaker && speaker->state == SPEAKER_UNTRIED) {
        speaker->latest = *frame;
        speaker->opening += frame->silent_step_s / OPENING_S; // a later first sound is not faded
        if (voices->used) open_device(speaker);
    }
    if (!lock(speaker)) return frame->silent_step_s;
    double step_s = live_mix_pace(&speaker->mix, voices, frame);
    unlock(speaker);
    return step_s;
}

void speaker_follow(Speaker *speaker, const Voices *voices) {
    if (speaker && speaker->state == SPEAKER_UNTRIED && voices->used) {
        speaker->latest.time_s = (double)(voices->tick * TICK_FRAMES) / MIX_RATE;
        speaker_pace(speaker, voices, &speaker->latest);
    }
    if (!lock(speaker)) return;
    live_mix_follow(&speaker->mix, voices);
    unlock(speaker);
}

void speaker_hush(Speaker *speaker) {
    if (!lock(speaker)) return;
    live_mix_hush(&speaker->mix);
    unlock(speaker);
}

bool speaker_toggle_mute(Speaker *speaker) {
    if (!speaker) return true;
    bool locked = lock(speaker);
    speaker->muted = !speaker->muted;
    if (locked)
        unlock(speaker);
    else
        speaker->unmuting = !speaker->muted;
    return speaker->muted;
}

void speaker_destroy(Speaker *speaker) {
    if (!speaker) return;
    if (speaker->device) {
        speaker_hush(speaker);
        clock_sleep(CLOSING_S);
        SDL_CloseAudioDevice(speaker->device);
    }
    live_mix_free(&speaker->mix);
    free(speaker);
}
