#include "media/sound/sound.h"

#include "base/hash.h"
#include "base/limits.h"

#include <math.h>
#include <stdlib.h>

static double held_bytes;

double sound_bytes(int64_t frames, int channels) {
    return (double)frames * channels * sizeof(float);
}

bool sound_fits(double bytes) { return held_bytes + bytes <= limit_get(LIMIT_SOUND_MEMORY); }

Sound *sound_create(int64_t frames, int channels, int rate, Error *err) {
    double bytes = sound_bytes(frames, channels);
    if (!limit_check(LIMIT_SOUND_MEMORY, held_bytes + bytes, "the memory for sounds", err))
        return NULL;
    Sound *sound = bytes < (double)(SIZE_MAX / 2) ? calloc(1, sizeof *sound + (size_t)bytes) : NULL;
    if (!sound) {
        error_set(err, "out of memory for the sound");
        return NULL;
    }
    *sound = (Sound){.references = 1, .channels = channels, .rate = rate, .frames = frames};
    held_bytes += bytes;
    return sound;
}

bool sound_seal(Sound *sound, Error *err) {
    size_t count = (size_t)sound->frames * (size_t)sound->channels;
    for (size_t i = 0; i < count; i++)
        if (!isfinite(sound->samples[i])) return error_set(err, "sample %zu is not finite", i + 1);
    uint64_t shape = hash_number((uint64_t)sound->channels, (uint64_t)sound->rate);
    sound->content_id = hash_bytes(shape, sound->samples, count * sizeof(float));
    return true;
}

Sound *sound_retain(Sound *sound) {
    sound->references++;
    return sound;
}

void sound_release(Sound *sound) {
    if (!sound || --sound->references) return;
    held_bytes -= sound_bytes(sound->frames, sound->channels);
    free(sound);
}
