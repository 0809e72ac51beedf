#include "media/sound/voices.h"

#include "base/hash.h"
#include "base/memory.h"
#include "media/sound/resample.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A sound straight to one side still reaches the other ear, 13 dB down.
static const double PLACED_PAN = 0.9;

static int64_t now_of(const Voices *voices) { return voices->tick * TICK_FRAMES; }

double voice_step(const Voice *voice) {
    return voice->controls.pitch * voice->sound->rate / MIX_RATE;
}

double voice_frame_at(const Voice *voice, double time) {
    return voice->anchor_frame + (time - (double)voice->anchor) * voice_step(voice);
}

bool voice_is_over(const Voice *voice, int64_t time) {
    return time >= voice->end ||
           (!voice->loop && voice_frame_at(voice, (double)time) >= (double)voice->sound->frames);
}

static void append(Voices *voices, const Voice *voice) {
    voices->items = memory_grow(voices->items, voices->count, &voices->capacity, sizeof *voice);
    voices->items[voices->count++] = *voice;
    sound_retain(voice->sound);
}

static uint64_t origin_of(const Voices *voices, const Sound *sound, const Playing *playing) {
    const VoiceControls *controls = &playing->controls;
    const double numbers[] = {controls->gain,   controls->pitch,  controls->pan,
                              controls->radius, controls->placed, playing->loop,
                              playing->delay_s, playing->offset_s};
    uint64_t origin = hash_bytes(sound->content_id, numbers, sizeof numbers);
    origin = hash_bytes(origin, controls->position, sizeof controls->position);
    for (size_t i = 0; i < voices->count; i++) // the same again is another voice
        if (voices->items[i].origin == origin) origin = hash_number(origin, 1);
    return origin;
}

static size_t count_going(const Voices *voices) {
    size_t count = 0;
    for (size_t i = 0; i < voices->count; i++)
        count += !voice_is_over(&voices->items[i], now_of(voices));
    return count;
}

int64_t voices_play(Voices *voices, Sound *sound, const Playing *playing) {
    if (voices->count >= MOST_VOICES &&
        (playing->loading || voices->count >= (size_t)2 * MOST_VOICES ||
         count_going(voices) >= MOST_VOICES))
        return 0;
    int64_t start = now_of(voices) + llround(playing->delay_s * MIX_RATE);
    Voice voice = {
        .sound = sound,
        .id = playing->loading ? -++voices->played_while_loading : ++voices->played,
        .origin = playing->loading ? origin_of(voices, sound, playing) : 0,
        .controls = playing->controls,
        .loop = playing->loop,
        .delayed = start >= now_of(voices) + TICK_FRAMES,
        .start = start,
        .end = INT64_MAX,
        .anchor = start,
        .anchor_frame = round(playing->offset_s * sound->rate),
        .fresh = true,
    };
    append(voices, &voice);
    voices->used = true;
    return voice.id;
}

Voice *voices_find(const Voices *voices, int64_t id) {
    for (Voice *voice = voices->items; voices->count && voice < voices->items + voices->count;
         voice++)
        if (voice->id == id)
            return voice->end == INT64_MAX && !voice_is_over(voice, now_of(voices)) ? voice : NULL;
    return NULL;
}

void voices_control(const Voices *voices, Voice *voice, const VoiceControls *controls) {
    if (controls->pitch != voice->controls.pitch && now_of(voices) > voice->anchor) {
        voice->anchor_frame = voice_frame_at(voice, (double)now_of(voices));
        voice->anchor = now_of(voices);
    }
    voice->controls = *controls;
}

void voices_stop(const Voices *voices, Voice *voice) {
    voice->end = now_of(voices) + (voice->start < now_of(voices) ? TICK_FRAMES : 0);
}

static bool is_heard(const Voice *voice, int64_t now) {
    return voice->start < now + TICK_FRAMES && !voice_is_over(voice, now) &&
           voice->from[0] + voice->from[1] + voice->to[0] + voice->to[1] > 0;
}

static void score_release(Score *score) {
    if (!score || --score->references) return;
    for (size_t i = 0; i < score->count; i++) sound_release(score->items[i].sound);
    free(score->magnitudes);
    free(score);
}

static void remember_tick(Voices *voices) {
    Score *score = memory_zeroed(1, sizeof *score + voices->count * sizeof(Voice));
    score->references = 1;
    for (size_t i = 0; i < voices->count; i++) {
        if (!is_heard(&voices->items[i], now_of(voices))) continue;
        score->items[score->count++] = voices->items[i];
        sound_retain(voices->items[i].sound);
    }
    Score **slot = &voices->past[voices->tick % REMEMBERED_TICKS];
    score_release(*slot);
    *slot = score;
}

void voices_next_tick(Voices *voices) {
    if (voices->used) remember_tick(voices);
    voices->tick++;
    size_t kept = 0;
    for (size_t i = 0; i < voices->count; i++) {
        Voice voice = voices->items[i];
        // One from the load stays, or else a save would play it again.
        if (voice.id > 0 && voice_is_over(&voice, now_of(voices))) {
            sound_release(voice.sound);
            continue;
        }
        memcpy(voice.from, voice.to, sizeof voice.from);
        voice.fresh = false;
        voices->items[kept++] = voice;
    }
    voices->count = kept;
}

static void find_gains(const VoiceControls *controls, const Listener *listener, float gains[2]) {
    double gain = controls->gain, pan = controls->pan;
    if (controls->placed) {
        double squared = 0, rightward = 0;
        for (int axis = 0; axis < 3; axis++) {
            double offset = controls->position[axis] - listener->position[axis];
            squared += offset * offset;
            rightward += offset * listener->right[axis];
        }
        double distance = fmax(sqrt(squared), controls->radius);
        gain *= controls->radius / distance;
        pan = PLACED_PAN * rightward / distance;
    }
    // The power is the same at any pan.
    gains[0] = (float)(gain * sqrt(fmax(1 - pan, 0)));
    gains[1] = (float)(gain * sqrt(fmax(1 + pan, 0)));
}

void voices_settle(Voices *voices, const Listener *listener) {
    for (size_t i = 0; i < voices->count; i++) {
        Voice *voice = &voices->items[i];
        find_gains(&voice->controls, listener, voice->to);
        if (voice->end != INT64_MAX) voice->to[0] = voice->to[1] = 0;
        if (voice->fresh) memcpy(voice->from, voice->to, sizeof voice->from);
    }
}

bool voices_are_placed(const Voices *voices) {
    for (size_t i = 0; i < voices->count; i++)
        if (voices->items[i].controls.placed && !voice_is_over(&voices->items[i], now_of(voices)))
            return true;
    return false;
}

static void share_past(Voices *voices, const Voices *from) {
    voices->tick = from->tick;
    voices->played = from->played;
    voices->used |= from->used;
    for (size_t i = 0; from->used && i < REMEMBERED_TICKS; i++) {
        voices->past[i] = from->past[i];
        if (voices->past[i]) voices->past[i]->references++;
    }
}

void voices_resume(Voices *voices, const Voices *before) {
    size_t loaded = voices->count;
    for (size_t i = 0; i < before->count; i++) {
        const Voice *old = &before->items[i];
        if (old->id > 0) append(voices, old);
        for (size_t j = 0; old->id < 0 && j < loaded; j++) {
            Voice *voice = &voices->items[j], same = *old;
            same.id = voice->id;
            same.sound = voice->sound;
            if (voice->origin == old->origin) *voice = same;
        }
    }
    share_past(voices, before);
}

Voices voices_copy(const Voices *voices) {
    Voices copy = {.played_while_loading = voices->played_while_loading};
    for (size_t i = 0; i < voices->count; i++) append(&copy, &voices->items[i]);
    share_past(&copy, voices);
    return copy;
}

void voices_free(Voices *voices) {
    for (size_t i = 0; i < voices->count; i++) sound_release(voices->items[i].sound);
    for (size_t i = 0; i < REMEMBERED_TICKS; i++) score_release(voices->past[i]);
    free(voices->items);
    *voices = (Voices){0};
}

Score *voices_score(const Voices *voices, int64_t tick) {
    bool remembered = tick >= 0 && tick < voices->tick && voices->tick - tick <= REMEMBERED_TICKS;
    return remembered ? voices->past[tick % REMEMBERED_TICKS] : NULL;
}

static void add_voice(const Voice *voice, int64_t now, float *mix) {
    int skipped = voice->start > now ? (int)(voice->start - now) : 0;
    Stretch stretch = {
        .sound = voice->sound,
        .frame = voice_frame_at(voice, (double)(now + skipped)),
        .step = voice_step(voice),
        .loop = voice->loop,
        .mono = voice->controls.placed,
    };
    for (int side = 0; side < 2; side++) {
        stretch.slope[side] = (voice->to[side] - voice->from[side]) / TICK_FRAMES;
        stretch.gain[side] = voice->from[side] + (float)skipped * stretch.slope[side];
    }
    resample_add(&stretch, mix + (size_t)2 * skipped, TICK_FRAMES - skipped);
}

void voices_mix(const Voices *voices, int64_t tick, float *mix) {
    memset(mix, 0, sizeof(float[2 * TICK_FRAMES]));
    const Score *score = voices_score(voices, tick);
    const Voice *items = score ? score->items : voices->items;
    size_t count = score ? score->count : tick == voices->tick ? voices->count : 0;
    for (size_t i = 0; i < count; i++)
        if (is_heard(&items[i], tick * TICK_FRAMES)) add_voice(&items[i], tick * TICK_FRAMES, mix);
}
