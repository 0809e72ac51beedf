#include "media/model/fbx_keys.h"

#include "media/model/reading.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEPPED = 0x2, CUBIC = 0x8 }; // among a key's flags
static const char FLAGS[] = "KeyAttrFlags";
static const float BAKED_GAP_S = 0.1f;

// After the name comes ": *2 { a: 8,4 }".
static bool text_has_curves(const char *at) {
    at += strcspn(at, "a}");
    for (char *end; *at == 'a' || *at == ','; at = end + strspn(end, " \n"))
        if (strtol(at + (at[0] == 'a' && at[1] ? 2 : 1), &end, 10) & (STEPPED | CUBIC)) return true;
    return false;
}

// After the name come 'i', a count, an encoding, a size, and words. Only long arrays are packed,
// and those belong to baked curves.
static bool binary_has_curves(const uint8_t *at, size_t left) {
    enum { HEADER = 13 };
    if (left < HEADER || at[5] != 0) return false;
    size_t count = at[1] | (size_t)at[2] << 8;
    for (size_t i = 0; i < count && HEADER + 4 * i < left; i++)
        if (at[HEADER + 4 * i] & (STEPPED | CUBIC)) return true;
    return false;
}

static bool has_curves(const Buffer *file) {
    const char *end = file->data + file->size;
    for (const char *at = file->data; (at = memchr(at, FLAGS[0], (size_t)(end - at))); at++) {
        if (strncmp(at, FLAGS, strlen(FLAGS)) != 0) continue;
        const char *rest = at + strlen(FLAGS);
        if (*rest == ':' && text_has_curves(rest)) return true;
        if (*rest == 'i' && binary_has_curves((const uint8_t *)rest, (size_t)(end - rest)))
            return true;
    }
    return false;
}

static bool moves_across_a_gap(const ModelChannel *channel) {
    for (size_t i = channel->width; i < channel->key_count * channel->width; i++) {
        size_t key = i / channel->width;
        if (channel->times[key] - channel->times[key - 1] > BAKED_GAP_S &&
            fabsf(channel->values[i] - channel->values[i - channel->width]) > 1e-3f)
            return true;
    }
    return false;
}

void fbx_warn_of_straightened_clips(Model *model, const Buffer *file) {
    if (!model->rig.clip_count || !has_curves(file)) return;
    for (size_t i = 0; i < model->rig.clip_count; i++) {
        const ModelClip *clip = &model->rig.clips[i];
        bool shows = false;
        for (size_t j = 0; j < clip->channel_count; j++)
            shows |= moves_across_a_gap(&clip->channels[j]);
        if (shows)
            reading_warn(model,
                         "the clip '%s' runs straight from key to key, though the file has stepped "
                         "or cubic keys; bake the animation when you export",
                         clip->name);
    }
}
