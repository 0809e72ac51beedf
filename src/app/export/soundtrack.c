#include "app/export/soundtrack.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { FRAME_BYTES = 4, WAV_HEADER_BYTES = 44 };

static uint8_t *put(uint8_t *at, uint32_t value, int bytes) {
    for (int i = 0; i < bytes; i++) *at++ = (uint8_t)(value >> 8 * i);
    return at;
}

static bool write_wav_header(Soundtrack *track, Error *err) {
    uint32_t data_bytes = (uint32_t)((track->end - track->first) * FRAME_BYTES);
    uint8_t header[WAV_HEADER_BYTES + 1] = "RIFF....WAVEfmt ....................data....";
    put(header + 4, data_bytes + WAV_HEADER_BYTES - 8, 4);
    uint8_t *at = put(header + 16, 16, 4); // the size of the fields that follow
    at = put(at, 1, 2);                    // whole numbers
    at = put(at, 2, 2);                    // channels
    at = put(at, MIX_RATE, 4);
    at = put(at, MIX_RATE * FRAME_BYTES, 4);
    at = put(at, FRAME_BYTES, 2);
    at = put(at, 16, 2); // bits
    put(at + 4, data_bytes, 4);
    return output_write(&track->output, header, WAV_HEADER_BYTES, err);
}

bool soundtrack_open(Soundtrack *track, const char *wav_path, double start_s, double length_s,
                     Error *err) {
    int64_t first = llround(start_s * MIX_RATE), frames = llround(length_s * MIX_RATE);
    *track = (Soundtrack){.is_wav = wav_path != NULL,
                          .first = first,
                          .end = first + frames,
                          .written_to = first,
                          .tick = scene_ticks_before(start_s)};
    if (!wav_path) return output_open_scratch(&track->output, err);
    if (frames * FRAME_BYTES > UINT32_MAX - WAV_HEADER_BYTES)
        return error_set(err, "cannot write '%s': a WAV file holds at most 6.2 hours", wav_path);
    return output_open(&track->output, wav_path, err) && write_wav_header(track, err);
}

static bool write_silence(Soundtrack *track, int64_t until, Error *err) {
    static const uint8_t zeros[FRAME_BYTES * TICK_FRAMES];
    while (track->written_to < until) {
        int64_t frames = until - track->written_to;
        if (frames > TICK_FRAMES) frames = TICK_FRAMES;
        if (!output_write(&track->output, zeros, (size_t)frames * FRAME_BYTES, err)) return false;
        track->written_to += frames;
    }
    return true;
}

static bool write_tick(Soundtrack *track, const Voices *voices, Error *err) {
    if (!track->is_wav && !voices->used) return true;
    int64_t start = track->tick * TICK_FRAMES;
    if (!write_silence(track, start, err)) return false;
    float mix[2 * TICK_FRAMES];
    uint8_t bytes[FRAME_BYTES * TICK_FRAMES], *at = bytes;
    voices_mix(voices, track->tick, mix);
    for (; track->written_to < start + TICK_FRAMES && track->written_to < track->end;
         track->written_to++) {
        for (int side = 0; side < 2; side++) {
            double sample = mix[2 * (track->written_to - start) + side];
            if (track->peak <= 1) track->first_clip = track->written_to;
            track->peak = fmax(track->peak, fabs(sample));
            at = put(at, (uint16_t)lround(fmin(fmax(sample * 32768, INT16_MIN), INT16_MAX)), 2);
        }
    }
    // A video that is interrupted reads the file from another thread.
    return output_write(&track->output, bytes, (size_t)(at - bytes), err) &&
           (track->is_wav || fflush(track->output.file) == 0 ||
            error_set(err, "cannot write a temporary file: %s", strerror(errno)));
}

bool soundtrack_seek(Soundtrack *track, Player *player, int64_t tick, Failure *failure) {
    for (; track->output.file && track->tick <= tick && track->tick * TICK_FRAMES < track->end;
         track->tick++) {
        if (!player_seek(player, track->tick, failure)) return false;
        *failure = (Failure){0};
        if (!write_tick(track, &scene_context(player_scene(player))->voices, &failure->error))
            return false;
    }
    return player_seek(player, tick, failure);
}

bool soundtrack_complete(Soundtrack *track, Player *player, Failure *failure) {
    if (!track->output.file) return true;
    // A silent video ends with its last frame's tick.
    if (!track->is_wav && !scene_context(player_scene(player))->hearing.has_sounds) return true;
    int64_t last = (track->end - 1) / TICK_FRAMES;
    if (track->tick <= last && !soundtrack_seek(track, player, last, failure)) return false;
    if (track->peak > 1)
        fprintf(stderr, "rainbox: warning: the sound clips, first at %.2f s; its peak is %.3g\n",
                (double)track->first_clip / MIX_RATE, track->peak);
    return true;
}

void soundtrack_close(Soundtrack *track) { output_abandon(&track->output); }
