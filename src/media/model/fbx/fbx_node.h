// Where an FBX node is: pivots, rotation orders and its three ways to inherit scale, in glTF's
// terms.
#pragma once

#include "media/model/fbx/fbx_curve.h"
#include "media/model/motion/pose.h"

// A property of one to three numbers, with the curves that drive them in the clip being read.
typedef struct {
    double rest[3];
    const FbxCurve *curves[3]; // each NULL, or with keys
} FbxDriven;

// A `moment` of NULL is at rest.
double fbx_driven_at(const FbxDriven *driven, int axis, const FbxMoment *moment);

typedef enum { INHERIT_BY_AXIS, INHERIT_ALL, INHERIT_BUT_PARENTS } Inheritance; // of scale

typedef struct FbxNode {
    FbxObject *object;
    const struct FbxNode *parent; // NULL at the top
    FbxDriven translation, rotation, scale;
    float pre_rotation[4], post_rotation[4];
    double rotation_offset[3], rotation_pivot[3], scaling_offset[3], scaling_pivot[3];
    int order;
    Inheritance inheritance;
    // In the rig. Unless it inherits all scale, it is two: the outer moves it and undoes its
    // parent's.
    int outer, inner;
} FbxNode;

FbxNode *fbx_node_read(FbxObject *object, const FbxNode *parent);
// Where they are one node, that is `inner`.
void fbx_node_at(const FbxNode *node, const FbxMoment *moment, NodePose *outer, NodePose *inner);
// From its mesh to itself, which its children do not inherit. Returns whether it does anything.
bool fbx_node_geometry(const FbxNode *node, float matrix[4][4]);
