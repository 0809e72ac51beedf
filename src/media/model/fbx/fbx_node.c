#include "media/model/fbx/fbx_node.h"

#include "base/memory.h"

#include <cglm/cglm.h>
#include <string.h>

static const float LEAST_SCALE = 1e-6F; // so that a child can undo it

double fbx_driven_at(const FbxDriven *driven, int axis, const FbxMoment *moment) {
    const FbxCurve *curve = moment ? driven->curves[axis] : NULL;
    return curve ? fbx_curve_at(curve, *moment) : driven->rest[axis];
}

// Each order lists the axes as they are turned about, the first innermost.
static void from_euler(const double degrees[3], int order, versor turn) {
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                     {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
    glm_quat_identity(turn);
    for (int i = 0; i < 3; i++) {
        int axis = orders[order][i];
        double half = degrees[axis] * GLM_PI / 360;
        versor step = {0, 0, 0, (float)cos(half)}, before;
        step[axis] = (float)sin(half);
        glm_quat_copy(turn, before);
        glm_quat_mul(step, before, turn);
    }
}

static void read_turn(const FbxObject *object, const char *name, versor turn) {
    double degrees[3] = {0};
    fbx_property(object, name, 3, degrees);
    from_euler(degrees, 0, turn);
}

static int read_choice(const FbxObject *object, const char *name, int count, int fallback) {
    double choice = fallback;
    fbx_property(object, name, 1, &choice);
    return choice >= 0 && choice < count ? (int)choice : fallback;
}

FbxNode *fbx_node_read(FbxObject *object, const FbxNode *parent) {
    FbxNode *node = memory_zeroed(1, sizeof *node);
    *node = (FbxNode){object, parent, .scale.rest = {1, 1, 1}, .pre_rotation = {0, 0, 0, 1},
                      .post_rotation = {0, 0, 0, 1}};
    fbx_property(object, "Lcl Translation", 3, node->translation.rest);
    fbx_property(object, "Lcl Rotation", 3, node->rotation.rest);
    fbx_property(object, "Lcl Scaling", 3, node->scale.rest);
    fbx_property(object, "RotationOffset", 3, node->rotation_offset);
    fbx_property(object, "RotationPivot", 3, node->rotation_pivot);
    fbx_property(object, "ScalingOffset", 3, node->scaling_offset);
    fbx_property(object, "ScalingPivot", 3, node->scaling_pivot);
    if (read_choice(object, "RotationActive", 2, 0) &&
        !read_choice(object, "RotationSpaceForLimitOnly", 2, 0)) {
        node->order = read_choice(object, "RotationOrder", 6, 0);
        read_turn(object, "PreRotation", node->pre_rotation);
        read_turn(object, "PostRotation", node->post_rotation);
    }
    node->inheritance =
        parent ? (Inheritance)read_choice(object, "InheritType", 3, INHERIT_BY_AXIS) : INHERIT_ALL;
    return node;
}

static float inner_scale(const FbxNode *node, int axis, const FbxMoment *moment);

// What a node takes on again, along its own axes, once its outer node has undone its parent's
// scale.
static float inherited_scale(const FbxNode *node, int axis, const FbxMoment *moment) {
    if (node->inheritance == INHERIT_ALL) return 1;
    return (node->inheritance == INHERIT_BY_AXIS ? inner_scale : inherited_scale)(node->parent,
                                                                                  axis, moment);
}

static float inner_scale(const FbxNode *node, int axis, const FbxMoment *moment) {
    float scale =
        (float)fbx_driven_at(&node->scale, axis, moment) * inherited_scale(node, axis, moment);
    return copysignf(fmaxf(fabsf(scale), LEAST_SCALE), scale);
}

void fbx_node_at(const FbxNode *node, const FbxMoment *moment, NodePose *outer, NodePose *inner) {
    *outer = *inner = (NodePose){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    double degrees[3];
    vec3 from_pivot;
    for (int axis = 0; axis < 3; axis++) {
        degrees[axis] = fbx_driven_at(&node->rotation, axis, moment);
        double shrunk = node->scaling_pivot[axis] * (1 - fbx_driven_at(&node->scale, axis, moment));
        from_pivot[axis] =
            (float)(node->scaling_offset[axis] + shrunk - node->rotation_pivot[axis]);
    }
    versor pre, own, post, partial;
    memcpy(pre, node->pre_rotation, sizeof pre);
    memcpy(post, node->post_rotation, sizeof post);
    from_euler(degrees, node->order, own);
    glm_quat_conjugate(post, post);
    glm_quat_mul(pre, own, partial);
    glm_quat_mul(partial, post, inner->rotation);
    glm_quat_rotatev(inner->rotation, from_pivot, from_pivot);
    bool split = node->inheritance != INHERIT_ALL;
    for (int axis = 0; axis < 3; axis++) {
        (split ? outer : inner)->translation[axis] =
            (float)(fbx_driven_at(&node->translation, axis, moment) + node->rotation_offset[axis] +
                    node->rotation_pivot[axis] + from_pivot[axis]);
        inner->scale[axis] = inner_scale(node, axis, moment);
        if (split) outer->scale[axis] = 1 / inner_scale(node->parent, axis, moment);
    }
}

bool fbx_node_geometry(const FbxNode *node, float matrix[4][4]) {
    double move[3] = {0}, scale[3] = {1, 1, 1};
    versor turn;
    fbx_property(node->object, "GeometricTranslation", 3, move);
    fbx_property(node->object, "GeometricScaling", 3, scale);
    read_turn(node->object, "GeometricRotation", turn);
    ModelNode placed;
    rig_set_parts(&placed, (vec3){(float)move[0], (float)move[1], (float)move[2]}, turn,
                  (vec3){(float)scale[0], (float)scale[1], (float)scale[2]});
    memcpy(matrix, placed.matrix, sizeof placed.matrix);
    for (int i = 0; i < 16; i++)
        if (matrix[i / 4][i % 4] != (float)(i % 5 == 0)) return true;
    return false;
}
