#include "media/model/gltf/gltf_data.h"
#include "media/model/gltf/gltf_parts.h"

#include "base/suggest.h"
#include "media/model/reading.h"

#include <cglm/cglm.h>
#include <stdlib.h>

static float *read_all(Gltf *gltf, const Accessor *accessor) {
    size_t size = accessor->width * sizeof(float);
    float *values = gltf_allocate(gltf, accessor->count, size);
    if (values) accessor_read(accessor, NULL, accessor->count, values, size);
    return values;
}

static void read_keys(Entry sampler, ModelChannel *channel) {
    static const char *const INTERPOLATIONS[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    size_t width = channel->kind == CHANNEL_WEIGHTS ? 1 : channel->width;
    channel->keys = entry_choice(sampler, "interpolation", INTERPOLATIONS);
    const Accessor *times = gltf_accessor(sampler, "input", 1, 1);
    const Accessor *values = gltf_accessor(sampler, "output", width, width);
    if (!times || !values || !times->count) {
        gltf_fail(sampler, "a sampler has no keys");
        return;
    }
    uint64_t wanted =
        (uint64_t)times->count * (channel->width / width) * (channel->keys == KEYS_CUBIC ? 3 : 1);
    if (values->count != wanted)
        gltf_fail(sampler, "a sampler's %zu keys need %llu values, but it has %zu", times->count,
                  (unsigned long long)wanted, values->count);
    channel->key_count = times->count;
    channel->times = read_all(sampler.gltf, times);
    channel->values = read_all(sampler.gltf, values);
    if (!channel->values || channel->kind != CHANNEL_ROTATION || channel->keys == KEYS_CUBIC)
        return;
    for (size_t i = 0; i < channel->key_count; i++) glm_quat_normalize(channel->values + 4 * i);
}

static void read_channel(Entry entry, JsonIndex samplers, ModelClip *clip) {
    static const char *const PATHS[] = {"translation", "rotation", "scale", "weights", NULL};
    Gltf *gltf = entry.gltf;
    Entry target = entry_object(entry, "target"), node = entry_follow(target, "node", GLTF_NODES);
    size_t sampler = entry_required_size(entry, "sampler");
    if (sampler >= samplers.count)
        gltf_fail(entry, "a channel names sampler %zu, but there are only %zu", sampler,
                  samplers.count);
    if (gltf->failed) return;
    // A channel without a node is for an extension. It still counts towards the clip's length.
    const Accessor *times =
        gltf_accessor(entry_with(entry, samplers.items[sampler]), "input", 1, 1);
    float end = 0;
    if (times && times->count)
        accessor_read(times, &(uint32_t){(uint32_t)times->count - 1}, 1, &end, 0);
    if (end > clip->duration && isfinite(end)) clip->duration = end;
    if (!node.json) return;
    int rig_node = gltf->rig_nodes[node.index];
    const char *path = entry_text(target, "path", "");
    int kind = suggest_index(path, PATHS);
    size_t widths[] = {3, 4, 3, gltf->model->rig.nodes[rig_node].weight_count};
    if (kind < 0 || !widths[kind]) {
        reading_warn(gltf->model, "animations[%zu] changes '%.40s', which nodes[%zu] lacks",
                     entry.index, path, node.index);
        return;
    }
    ModelChannel *channel = &clip->channels[clip->channel_count++];
    *channel = (ModelChannel){.node = rig_node, .kind = kind, .width = widths[kind]};
    read_keys(entry_with(entry, samplers.items[sampler]), channel);
}

static void read_clip(Entry animation, ModelClip *clip) {
    reading_set_name(clip->name, entry_text(animation, "name", ""));
    JsonIndex samplers = entry_index_array(animation, "samplers");
    const cJSON *channels = entry_array(animation, "channels"), *item;
    size_t count = (size_t)cJSON_GetArraySize(channels);
    clip->channels = gltf_allocate(animation.gltf, count, sizeof *clip->channels);
    cJSON_ArrayForEach(item, channels) read_channel(entry_with(animation, item), samplers, clip);
    free((void *)samplers.items);
}

void gltf_read_clips(Gltf *gltf) {
    ModelRig *rig = &gltf->model->rig;
    size_t count = gltf->lists[GLTF_ANIMATIONS].count;
    rig->clips = gltf_allocate(gltf, count, sizeof *rig->clips);
    for (size_t i = 0; !gltf->failed && i < count; i++)
        read_clip(gltf_entry(gltf, GLTF_ANIMATIONS, i), &rig->clips[rig->clip_count++]);
}
