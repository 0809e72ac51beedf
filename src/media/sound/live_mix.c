#include "media/sound/live_mix.h"

#include "base/hash.h"
#include "base/memory.h"
#include "media/sound/resample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// In frames. The device stays this far behind the scene, so that ticks arrive before they are due.
static const double LATENCY = 2000;
static const double JITTER = 0.025 * MIX_RATE;    // of a device that takes a buffer at a time
static const double OUT_OF_STEP = 0.2 * MIX_RATE; // past this, the sound may jump
static const double SLIGHTLY_LATE = 0.05 * MIX_RATE;
static const double LONGEST_STALL = 4 * MIX_RATE;
// A shorter sound is an event, which is heard whole even if late. A longer one keeps time.
static const double LONGEST_EVENT = 2 * MIX_RATE;
static const double FADE = 0.01 * MIX_RATE;
static const double HOLDING_BACK = 0.9; // the speed of a scene that is ahead of the device
enum { BLOCK = 128 };                   // frames over which a gain is a straight line

struct Channel {
    Voice voice;  // as last seen
    uint64_t key; // 0 once it no longer stands for a voice
    bool is_event, begun, leaving, done, seen;
    double shift; // it is heard this much later than the scene has it
    double frame; // in its sound
    float gain[2], target[2], fade;
};

static uint64_t key_of(const Voice *voice) {
    uint64_t played = hash_number((uint64_t)voice->id, (uint64_t)voice->start);
    return voice->id < 0 ? voice->origin : hash_number(voice->sound->content_id, played);
}

static void dismiss(Channel *channel) {
    channel->key = 0;
    channel->leaving = true;
    if (!channel->begun) channel->done = true;
}

static void add_channel(LiveMix *mix, const Voice *voice, int64_t now) {
    double left = ((double)voice->sound->frames - voice->anchor_frame) / voice_step(voice);
    double lateness = mix->cursor - (double)voice->start;
    bool is_new = voice->start >= now && !voice->delayed;
    Channel channel = {
        .voice = *voice,
        .key = key_of(voice),
        .is_event = !voice->loop && !voice->delayed && left < LONGEST_EVENT,
        .frame = voice_frame_at(voice, (double)voice->start),
        .gain = {voice->to[0], voice->to[1]},
        .fade = 1,
        .seen = true,
    };
    if (is_new && channel.is_event) {
        channel.shift = mix->late;
    } else if (lateness > (is_new ? SLIGHTLY_LATE : 0)) {
        channel.frame = voice_frame_at(voice, mix->cursor);
        channel.fade = 0;
    }
    channel.frame = fmax(channel.frame, 0);
    memcpy(channel.target, channel.gain, sizeof channel.gain);
    sound_retain(voice->sound);
    mix->channels = memory_grow(mix->channels, mix->count, &mix->capacity, sizeof channel);
    mix->channels[mix->count++] = channel;
}

static void follow_voice(LiveMix *mix, const Voice *voice, int64_t now) {
    uint64_t key = key_of(voice);
    for (size_t i = 0; i < mix->count; i++) {
        Channel *channel = &mix->channels[i];
        if (channel->key != key) continue;
        Sound *held = channel->voice.sound; // a save makes an equal one
        channel->voice = *voice;
        channel->voice.sound = held;
        channel->seen = true;
        if (voice->end == INT64_MAX) memcpy(channel->target, voice->to, sizeof voice->to);
        return;
    }
    if (!voice_is_over(voice, now)) add_channel(mix, voice, now);
}

void live_mix_follow(LiveMix *mix, const Voices *voices) {
    if (!mix->running) return;
    int64_t now = voices->tick * TICK_FRAMES;
    for (size_t i = 0; i < mix->count; i++) mix->channels[i].seen = false;
    for (size_t i = 0; i < voices->count; i++) follow_voice(mix, &voices->items[i], now);
    size_t kept = 0;
    for (size_t i = 0; i < mix->count; i++) {
        Channel *channel = &mix->channels[i];
        // One that has ended in the scene has yet to here. Any other was taken away by a save.
        if (!channel->seen && !voice_is_over(&channel->voice, now)) dismiss(channel);
        if (channel->done && !channel->seen)
            sound_release(channel->voice.sound);
        else
            mix->channels[kept++] = *channel;
    }
    mix->count = kept;
}

void live_mix_hush(LiveMix *mix) {
    for (size_t i = 0; i < mix->count; i++) dismiss(&mix->channels[i]);
    mix->running = false;
}

static void jump_to(LiveMix *mix, double time) {
    double cursor = round(time - LATENCY);
    for (size_t i = 0; i < mix->count; i++) {
        if (mix->channels[i].is_event)
            mix->channels[i].shift += cursor - mix->cursor;
        else
            dismiss(&mix->channels[i]);
    }
    mix->cursor = cursor;
    mix->goal = time;
    mix->behind = 0;
    mix->running = true;
}

static bool is_idle(const LiveMix *mix) {
    for (size_t i = 0; i < mix->count; i++)
        if (!mix->channels[i].done) return false;
    return true;
}

double live_mix_pace(LiveMix *mix, const Voices *voices, const LiveFrame *frame) {
    resample_prepare();
    double rate = frame->speed * MIX_RATE, time = frame->time_s * MIX_RATE;
    double lead = mix->cursor + LATENCY - time, step = frame->elapsed_s * rate;
    double behind = mix->goal - time, silent_step = frame->silent_step_s * rate;
    bool is_losing = mix->behind > OUT_OF_STEP && behind >= mix->behind;
    mix->behind = behind;
    mix->speed = frame->speed;
    if (!mix->running) {
        jump_to(mix, time); // so that a sound at the very start is heard from its beginning
        step = fmin(silent_step, JITTER);
    } else if (is_losing || lead < -OUT_OF_STEP || is_idle(mix)) {
        step = silent_step;
        jump_to(mix, time + step);
    } else if (lead > step + JITTER) {
        step = lead;
    } else if (lead < step - JITTER) {
        step = fmax(lead, HOLDING_BACK * step);
    }
    mix->goal = time + step;
    mix->late = fmax(mix->cursor - (double)((voices->tick + 1) * TICK_FRAMES), 0);
    live_mix_follow(mix, voices);
    return step / rate;
}

static void render_channel(const LiveMix *mix, Channel *channel, float *out, int frames) {
    const Voice *voice = &channel->voice;
    double time = mix->cursor - channel->shift;
    double wait = channel->begun ? 0 : ceil(((double)voice->start - time) / mix->speed);
    if (wait >= frames) return;
    int skipped = (int)fmax(wait, 0), count = frames - skipped;
    if (time >= (double)(voice->end - TICK_FRAMES)) {
        channel->leaving = true;
        channel->done = voice->end <= voice->start + TICK_FRAMES && !channel->begun;
        if (channel->done) return;
    }
    channel->begun = true;
    float fade = channel->fade + (float)((channel->leaving ? -count : count) / FADE);
    fade = fminf(fmaxf(fade, 0), 1);
    Stretch stretch = {voice->sound, channel->frame, voice_step(voice) * mix->speed, voice->loop,
                       .mono = voice->controls.placed};
    for (int side = 0; side < 2; side++) {
        float *gain = &channel->gain[side];
        stretch.gain[side] = *gain * channel->fade;
        *gain += (channel->target[side] - *gain) * (float)count / TICK_FRAMES;
        if (*gain < 1e-7F) *gain = channel->target[side]; // so that silence costs nothing
        stretch.slope[side] = (*gain * fade - stretch.gain[side]) / (float)count;
    }
    if (stretch.gain[0] + stretch.gain[1] + channel->gain[0] + channel->gain[1] > 0)
        resample_add(&stretch, out + (size_t)2 * skipped, count);
    channel->fade = fade;
    channel->frame += count * stretch.step;
    channel->done = (channel->leaving && fade == 0) ||
                    (!voice->loop && channel->frame >= (double)voice->sound->frames);
}

void live_mix_render(LiveMix *mix, float *out, int frames) {
    memset(out, 0, (size_t)frames * sizeof(float[2]));
    if (mix->running && mix->cursor - mix->goal > LONGEST_STALL * mix->speed) live_mix_hush(mix);
    for (int first = 0; first < frames; first += BLOCK) {
        int count = frames - first < BLOCK ? frames - first : BLOCK;
        for (size_t i = 0; i < mix->count; i++)
            if (!mix->channels[i].done)
                render_channel(mix, &mix->channels[i], out + (size_t)2 * first, count);
        mix->cursor += count * mix->speed;
    }
}

void live_mix_free(LiveMix *mix) {
    for (size_t i = 0; i < mix->count; i++) sound_release(mix->channels[i].voice.sound);
    free(mix->channels);
    *mix = (LiveMix){0};
}
