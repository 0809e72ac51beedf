// From an FBX's takes to clips. Its curves drive Euler angles and pivoted transforms, which no glTF
// channel can hold, so each is sampled as closely as it bends.
#pragma once

#include "media/model/fbx/fbx_deformers.h"
#include "media/model/model.h"

// A node that has been added to the rig.
typedef struct {
    FbxNode *node;
    int mesh_node;      // the rig's node that has its morph weights
    FbxTarget *targets; // one for each of those
} FbxPlaced;

void fbx_take_clips(const FbxFile *file, FbxPlaced *nodes, size_t count, Model *model);
