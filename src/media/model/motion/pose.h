// A rig at one moment. It follows from a clip and a time alone.
#pragma once

#include "base/error.h"
#include "media/model/motion/rig.h"

typedef struct {
    float translation[3], rotation[4], scale[3];
    int32_t keyed; // if 0, the node keeps its matrix at rest, with any shear
} NodePose;

typedef struct {
    const ModelRig *rig;
    NodePose *nodes;
    float *weights;          // of morph targets, for the whole rig
    float (*matrices)[4][4]; // each node's, in the model's space
} Pose;

// Before its first key and after its last, a channel holds.
void pose_sample_channel(const ModelChannel *channel, float seconds, float *out);
// A clip of NULL gives the rig at rest.
bool pose_sample(Pose *pose, const ModelRig *rig, const ModelClip *clip, float seconds, Error *err);
// Each node goes `weight` of the way from `from` to `to`, turning the short way round.
bool pose_blend(Pose *pose, const Pose *from, const Pose *to, float weight, Error *err);
void pose_free(Pose *pose); // also after a failure
size_t pose_bytes(const ModelRig *rig);
