#include "media/model/motion/pose.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t pose_bytes(const ModelRig *rig) {
    return rig->node_count * (sizeof(NodePose) + sizeof(float[4][4])) +
           rig->weight_count * sizeof(float);
}

static bool allocate(Pose *pose, const ModelRig *rig, Error *err) {
    *pose = (Pose){rig, calloc(rig->node_count + 1, sizeof *pose->nodes),
                   calloc(rig->weight_count + 1, sizeof *pose->weights),
                   calloc(rig->node_count + 1, sizeof *pose->matrices)};
    if (pose->nodes && pose->weights && pose->matrices) return true;
    error_set(err, "out of memory for a pose");
    return false;
}

void pose_free(Pose *pose) {
    free(pose->nodes);
    free(pose->weights);
    free(pose->matrices);
    *pose = (Pose){0};
}

static void mix(const float *from, const float *to, double t, size_t width, float *out) {
    for (size_t i = 0; i < width; i++) out[i] = (float)((1 - t) * from[i] + t * to[i]);
}

static double dot(const float a[4], const float b[4]) {
    return (double)a[0] * b[0] + (double)a[1] * b[1] + (double)a[2] * b[2] + (double)a[3] * b[3];
}

// Neither need be of length 1, as quantised keys are not; the result is not either.
static void slerp(const float from[4], const float to[4], double t, float out[4]) {
    double from_scale = 1 / sqrt(fmax(dot(from, from), 1e-30));
    double to_scale = (dot(from, to) < 0 ? -1 : 1) / sqrt(fmax(dot(to, to), 1e-30));
    double angle = acos(fmin(dot(from, to) * from_scale * to_scale, 1));
    bool apart = angle > 1e-4;
    from_scale *= apart ? sin((1 - t) * angle) / sin(angle) : 1 - t;
    to_scale *= apart ? sin(t * angle) / sin(angle) : t;
    for (int i = 0; i < 4; i++) out[i] = (float)(from_scale * from[i] + to_scale * to[i]);
}

// From the value at `from` to the next key's. Tangents are per second.
static void hermite(const float *from, size_t width, double t, double span_s, float *out) {
    const float *leaving = from + width, *arriving = from + 2 * width, *to = from + 3 * width;
    double eased = t * t * (3 - 2 * t), bow = span_s * t * (1 - t);
    for (size_t i = 0; i < width; i++)
        out[i] = (float)((1 - eased) * from[i] + eased * to[i] +
                         bow * ((1 - t) * leaving[i] - t * arriving[i]));
}

// The last key at or before the time, or else the first.
static size_t find_key(const ModelChannel *channel, float seconds) {
    size_t low = 0, high = channel->key_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(channel->times[middle] <= seconds ? &low : &high) = middle;
    }
    return low;
}

void pose_sample_channel(const ModelChannel *channel, float seconds, float *out) {
    size_t key = find_key(channel, seconds), width = channel->width;
    const float *value =
        channel->values + width * (channel->keys == KEYS_CUBIC ? 3 * key + 1 : key);
    if (channel->keys == KEYS_STEP || key + 1 == channel->key_count ||
        seconds <= channel->times[key]) {
        memcpy(out, value, width * sizeof *out);
        return;
    }
    double span_s = (double)channel->times[key + 1] - channel->times[key];
    double t = ((double)seconds - channel->times[key]) / span_s;
    if (channel->keys == KEYS_CUBIC)
        hermite(value, width, t, span_s, out);
    else if (channel->kind == CHANNEL_ROTATION)
        slerp(value, value + width, t, out);
    else
        mix(value, value + width, t, width, out);
}

static float *target_of(const Pose *pose, const ModelChannel *channel) {
    if (channel->kind == CHANNEL_WEIGHTS)
        return pose->weights + pose->rig->nodes[channel->node].first_weight;
    NodePose *node = &pose->nodes[channel->node];
    node->keyed = true;
    if (channel->kind == CHANNEL_ROTATION) return node->rotation;
    return channel->kind == CHANNEL_SCALE ? node->scale : node->translation;
}

static void find_matrices(const Pose *pose) {
    ModelNode keyed;
    for (size_t i = 0; i < pose->rig->node_count; i++) {
        const ModelNode *rest = &pose->rig->nodes[i];
        const NodePose *now = &pose->nodes[i];
        if (now->keyed) rig_set_parts(&keyed, now->translation, now->rotation, now->scale);
        const ModelNode *node = now->keyed ? &keyed : rest;
        if (rest->parent == MODEL_NONE)
            memcpy(pose->matrices[i], node->matrix, sizeof node->matrix);
        else
            rig_multiply(pose->matrices[rest->parent], node->matrix, pose->matrices[i]);
    }
}

bool pose_sample(Pose *pose, const ModelRig *rig, const ModelClip *clip, float seconds,
                 Error *err) {
    if (!allocate(pose, rig, err)) return false;
    for (size_t i = 0; i < rig->node_count; i++) {
        NodePose *node = &pose->nodes[i];
        memcpy(node->translation, rig->nodes[i].translation, sizeof node->translation);
        memcpy(node->rotation, rig->nodes[i].rotation, sizeof node->rotation);
        memcpy(node->scale, rig->nodes[i].scale, sizeof node->scale);
    }
    for (size_t i = 0; i < rig->weight_count; i++) pose->weights[i] = rig->weights[i];
    for (size_t i = 0; clip && i < clip->channel_count; i++)
        pose_sample_channel(&clip->channels[i], seconds, target_of(pose, &clip->channels[i]));
    find_matrices(pose);
    return true;
}

bool pose_blend(Pose *pose, const Pose *from, const Pose *to, float weight, Error *err) {
    const ModelRig *rig = from->rig;
    if (!allocate(pose, rig, err)) return false;
    for (size_t i = 0; i < rig->node_count; i++) {
        const NodePose *a = &from->nodes[i], *b = &to->nodes[i];
        NodePose *node = &pose->nodes[i];
        node->keyed = a->keyed || b->keyed;
        mix(a->translation, b->translation, weight, 3, node->translation);
        slerp(a->rotation, b->rotation, weight, node->rotation);
        mix(a->scale, b->scale, weight, 3, node->scale);
    }
    mix(from->weights, to->weights, weight, rig->weight_count, pose->weights);
    find_matrices(pose);
    return true;
}
