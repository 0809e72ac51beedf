// Poses and morph targets as the lists of texels that fx/skinning.glsl reads, four floats each.
#pragma once

#include "media/model/model.h"
#include "media/model/motion/pose.h"

// A skin's turn and scale at rest, and their inverse. They are left to the draw's transform, so
// that a skinned mesh has its axes, its units and its winding in the same place as any other.
typedef struct {
    float matrix[4][4], inverse[4][4];
} SkinFrame;

SkinFrame *skinning_frames(const ModelRig *rig); // one for each skin, to free; NULL without memory

size_t skinning_pose_texels(const ModelRig *rig);
// `texels` starts as zeros.
void skinning_write_pose(const Pose *pose, const SkinFrame *frames, float (*texels)[4]);
void skinning_describe_part(const Model *model, const ModelPart *part, float u_pose_part[4]);

size_t skinning_morph_texels(const ModelShape *shape);
void skinning_write_morphs(const ModelShape *shape, float (*texels)[4]); // over zeros
