// What bends an FBX node's mesh: its skin's clusters, and its blend shapes.
#pragma once

#include "media/model/fbx/fbx_node.h"

// Finds the joint of that name in the node's skin, and the matrix from the node to it when bound.
// Returns its place in the rig, or MODEL_NONE.
int fbx_find_joint(const FbxNode *node, const char *name, float to_joint[4][4]);

// A morph target. Its channel may lead through several, each at full weight at its own percentage.
typedef struct {
    FbxObject *channel, *shape; // NULL if it was not found
    FbxDriven percent;
    double peak;
    // The nearest percentages below and above at which another shape, or none, has all the weight.
    // Each is `peak` if there is no such. Past the last one, the weights go on as they were going.
    double neighbours[2];
    bool is_last[2];
} FbxTarget;

// Fills in `targets[index]` with a shape that no earlier target has. assimp lists shapes in no set
// order, under their own name, their channel's or both, so a tie goes by `reach`: how far the shape
// moves any vertex.
void fbx_find_target(const FbxNode *node, const char *name, double reach, FbxTarget *targets,
                     size_t index);
float fbx_target_weight(const FbxTarget *target, const FbxMoment *moment);

// Names a deformer that the node has and we lack, or returns NULL.
const char *fbx_lacked_deformer(const FbxNode *node);
