// From assimp's animations to clips. It keeps only the keys of an FBX's curves, so all are linear.
#include "media/model/assimp.h"

#include "base/memory.h"
#include "media/model/reading.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    AssimpScene *import;
    ModelClip *clip;
    double ticks_per_second;
} Take;

static ModelChannel *add_channel(Take *take, int node, ChannelKind kind, size_t width,
                                 size_t keys) {
    ModelChannel *channel = &take->clip->channels[take->clip->channel_count++];
    *channel = (ModelChannel){.node = node,
                              .kind = kind,
                              .key_count = keys,
                              .width = width,
                              .times = memory_zeroed(keys, sizeof(float)),
                              .values = memory_zeroed(keys, width * sizeof(float))};
    return channel;
}

static void set_time(Take *take, ModelChannel *channel, size_t key, double ticks) {
    channel->times[key] = (float)(ticks / take->ticks_per_second);
    if (channel->times[key] > take->clip->duration) take->clip->duration = channel->times[key];
}

static void add_vectors(Take *take, int node, ChannelKind kind, const struct aiVectorKey *keys,
                        size_t count) {
    if (!count) return;
    ModelChannel *channel = add_channel(take, node, kind, 3, count);
    for (size_t i = 0; i < count; i++) {
        set_time(take, channel, i, keys[i].mTime);
        memcpy(channel->values + 3 * i, &keys[i].mValue, sizeof(float[3]));
    }
}

static void add_movement(Take *take, const struct aiNodeAnim *source) {
    int node = assimp_find_node(take->import, source->mNodeName.data);
    if (node == MODEL_NONE) return;
    add_vectors(take, node, CHANNEL_TRANSLATION, source->mPositionKeys, source->mNumPositionKeys);
    add_vectors(take, node, CHANNEL_SCALE, source->mScalingKeys, source->mNumScalingKeys);
    if (!source->mNumRotationKeys) return;
    ModelChannel *channel = add_channel(take, node, CHANNEL_ROTATION, 4, source->mNumRotationKeys);
    for (size_t i = 0; i < channel->key_count; i++) {
        struct aiQuaternion q = source->mRotationKeys[i].mValue;
        set_time(take, channel, i, source->mRotationKeys[i].mTime);
        glm_quat_normalize_to((versor){q.x, q.y, q.z, q.w}, channel->values + 4 * i);
    }
}

// Gives a weight its value at `key`, and at every key since the last that had one.
static void set_weight(ModelChannel *channel, size_t target, size_t *next_unset, size_t key,
                       float value) {
    size_t first = *next_unset, width = channel->width;
    for (size_t i = first; i <= key; i++) {
        float weight = value;
        if (first && i < key && channel->times[key] > channel->times[first - 1])
            weight = glm_lerp(
                channel->values[(first - 1) * width + target], value,
                glm_percent(channel->times[first - 1], channel->times[key], channel->times[i]));
        channel->values[i * width + target] = weight;
    }
    *next_unset = key + 1;
}

// A key lists only the weights whose own curves have a key at that time.
static void add_morphing(Take *take, const struct aiMeshMorphAnim *source) {
    struct aiString name = source->mName; // the node's, then "*" and a number
    if (strrchr(name.data, '*')) *strrchr(name.data, '*') = '\0';
    int node = assimp_find_node(take->import, name.data);
    size_t width = node == MODEL_NONE ? 0 : take->import->model->rig.nodes[node].weight_count;
    if (!width || !source->mNumKeys) return;
    ModelChannel *channel = add_channel(take, node, CHANNEL_WEIGHTS, width, source->mNumKeys);
    size_t *next_unset = memory_zeroed(width, sizeof *next_unset);
    for (size_t i = 0; i < channel->key_count; i++) {
        const struct aiMeshMorphKey *key = &source->mKeys[i];
        set_time(take, channel, i, key->mTime);
        for (unsigned j = 0; j < key->mNumValuesAndWeights; j++)
            if (key->mValues[j] < width)
                set_weight(channel, key->mValues[j], &next_unset[key->mValues[j]], i,
                           (float)key->mWeights[j]);
    }
    for (size_t target = 0; target < width; target++)
        if (next_unset[target])
            set_weight(channel, target, &next_unset[target], channel->key_count - 1,
                       channel->values[(next_unset[target] - 1) * width + target]);
    free(next_unset);
}

void assimp_take_clips(AssimpScene *import) {
    const struct aiScene *scene = import->scene;
    ModelRig *rig = &import->model->rig;
    rig->clips = memory_zeroed((size_t)scene->mNumAnimations + 1, sizeof *rig->clips);
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *source = scene->mAnimations[i];
        Take take = {import, &rig->clips[rig->clip_count++],
                     source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 1};
        reading_set_name(take.clip->name, source->mName.data);
        take.clip->channels =
            memory_zeroed(3 * (size_t)source->mNumChannels + source->mNumMorphMeshChannels + 1,
                          sizeof(ModelChannel));
        for (unsigned j = 0; j < source->mNumChannels; j++)
            add_movement(&take, source->mChannels[j]);
        for (unsigned j = 0; j < source->mNumMorphMeshChannels; j++)
            add_morphing(&take, source->mMorphMeshChannels[j]);
    }
}
