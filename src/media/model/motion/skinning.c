// A pose's list has a spare texel, three for each joint of each skin, and two for each morph
// weight. Those of a node hold the count of its weights that are not zero, and then each with its
// index.
#include "media/model/motion/skinning.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

static void find_frame(const ModelSkin *skin, float (*rest)[4][4], SkinFrame *frame) {
    rig_multiply(rest[skin->joints[0]], skin->inverse_binds[0], frame->matrix);
    glm_vec3_zero(frame->matrix[3]);
    glm_mat4_inv(frame->matrix, frame->inverse);
    mat4 product;
    glm_mat4_mul(frame->matrix, frame->inverse, product);
    float error = 0;
    for (int i = 0; i < 16; i++) error += fabsf(product[i / 4][i % 4] - (float)(i % 5 == 0));
    if (error < 1e-5F) return;
    glm_mat4_identity(frame->matrix); // the first joint is flattened, as a way to hide it
    glm_mat4_identity(frame->inverse);
}

SkinFrame *skinning_frames(const ModelRig *rig) {
    float(*rest)[4][4] = rig_rest_matrices(rig);
    SkinFrame *frames = rest ? calloc(rig->skin_count + 1, sizeof *frames) : NULL;
    for (size_t i = 0; frames && i < rig->skin_count; i++)
        find_frame(&rig->skins[i], rest, &frames[i]);
    free(rest);
    return frames;
}

static size_t skin_start(const ModelRig *rig, size_t skin) {
    size_t start = 1;
    for (size_t i = 0; i < skin; i++) start += 3 * rig->skins[i].joint_count;
    return start;
}

size_t skinning_pose_texels(const ModelRig *rig) {
    return skin_start(rig, rig->skin_count) + 2 * rig->weight_count;
}

static void write_weights(const float *weights, size_t count, float (*list)[4]) {
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        if (weights[i] == 0) continue;
        list[++listed][0] = (float)i;
        list[listed][1] = weights[i];
    }
    if (count) list[0][0] = (float)listed;
}

void skinning_write_pose(const Pose *pose, const SkinFrame *frames, float (*texels)[4]) {
    const ModelRig *rig = pose->rig;
    texels++;
    for (size_t i = 0; i < rig->skin_count; i++) {
        const ModelSkin *skin = &rig->skins[i];
        for (size_t joint = 0; joint < skin->joint_count; joint++, texels += 3) {
            mat4 matrix;
            rig_multiply(pose->matrices[skin->joints[joint]], skin->inverse_binds[joint], matrix);
            rig_multiply(frames[i].inverse, matrix, matrix);
            glm_mat4_transpose(matrix);
            memcpy(texels, matrix, 3 * sizeof *texels);
        }
    }
    for (const ModelNode *node = rig->nodes; node < rig->nodes + rig->node_count; node++)
        write_weights(pose->weights + node->first_weight, node->weight_count,
                      texels + 2 * node->first_weight);
}

// Texels for each vertex of a target.
static size_t morph_stride(const ModelShape *shape) {
    size_t stride = 1;
    for (size_t i = 0; i < shape->target_count; i++) {
        if (shape->targets[i].tangents && shape->geometry.tangents) return 3;
        if (shape->targets[i].normals) stride = 2;
    }
    return stride;
}

void skinning_describe_part(const Model *model, const ModelPart *part, float u_pose_part[4]) {
    const ModelRig *rig = &model->rig;
    const ModelShape *shape = &model->shapes[part->shape];
    size_t weights = skin_start(rig, rig->skin_count) + 2 * rig->nodes[part->node].first_weight;
    u_pose_part[0] = part->skin == MODEL_NONE ? 0 : (float)skin_start(rig, (size_t)part->skin);
    u_pose_part[1] = shape->target_count ? (float)weights : 0;
    u_pose_part[2] = (float)morph_stride(shape);
    u_pose_part[3] = (float)shape->geometry.vertex_count;
}

size_t skinning_morph_texels(const ModelShape *shape) {
    return shape->target_count * shape->geometry.vertex_count * morph_stride(shape);
}

void skinning_write_morphs(const ModelShape *shape, float (*texels)[4]) {
    size_t stride = morph_stride(shape);
    for (size_t i = 0; i < shape->target_count; i++) {
        const MorphTarget *target = &shape->targets[i];
        float(*const lists[3])[3] = {target->positions, target->normals, target->tangents};
        for (size_t vertex = 0; vertex < shape->geometry.vertex_count; vertex++, texels += stride)
            for (size_t list = 0; list < 3; list++)
                if (list < stride && lists[list])
                    memcpy(texels[list], lists[list][vertex], sizeof(float[3]));
    }
}
