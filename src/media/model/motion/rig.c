#include "media/model/motion/rig.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

void rig_free_clip(ModelClip *clip) {
    for (size_t i = 0; i < clip->channel_count; i++) {
        free(clip->channels[i].times);
        free(clip->channels[i].values);
    }
    free(clip->channels);
}

void rig_free(ModelRig *rig) {
    for (size_t i = 0; i < rig->skin_count; i++) {
        free(rig->skins[i].joints);
        free(rig->skins[i].inverse_binds);
    }
    for (size_t i = 0; i < rig->clip_count; i++) rig_free_clip(&rig->clips[i]);
    free(rig->nodes);
    free(rig->skins);
    free(rig->clips);
    free(rig->weights);
    *rig = (ModelRig){0};
}

void rig_set_matrix(ModelNode *node, const float matrix[4][4]) {
    memcpy(node->matrix, matrix, sizeof node->matrix);
    memcpy(node->translation, matrix[3], sizeof node->translation);
    mat3 axes = GLM_MAT3_IDENTITY_INIT;
    for (int i = 0; i < 3; i++) {
        node->scale[i] = hypotf(hypotf(matrix[i][0], matrix[i][1]), matrix[i][2]);
        if (node->scale[i] > 0) glm_vec3_divs(node->matrix[i], node->scale[i], axes[i]);
    }
    if (glm_mat3_det(axes) < 0) {
        node->scale[0] *= -1;
        glm_vec3_negate(axes[0]);
    }
    glm_mat3_quat(axes, node->rotation);
    glm_quat_normalize(node->rotation);
}

void rig_set_parts(ModelNode *node, const float translation[3], const float rotation[4],
                   const float scale[3]) {
    memcpy(node->translation, translation, sizeof node->translation);
    memcpy(node->rotation, rotation, sizeof node->rotation);
    memcpy(node->scale, scale, sizeof node->scale);
    glm_quat_normalize(node->rotation);
    glm_quat_mat4(node->rotation, node->matrix);
    glm_scale(node->matrix, node->scale);
    memcpy(node->matrix[3], translation, sizeof node->translation);
}

void rig_multiply(const float a[4][4], const float b[4][4], float product[4][4]) {
    mat4 left, right;
    memcpy(left, a, sizeof left);
    memcpy(right, b, sizeof right);
    glm_mat4_mul(left, right, product);
}

float (*rig_rest_matrices(const ModelRig *rig))[4][4] {
    float(*matrices)[4][4] = calloc(rig->node_count + 1, sizeof *matrices);
    for (size_t i = 0; matrices && i < rig->node_count; i++) {
        const ModelNode *node = &rig->nodes[i];
        if (node->parent == MODEL_NONE)
            memcpy(matrices[i], node->matrix, sizeof node->matrix);
        else
            rig_multiply(matrices[node->parent], node->matrix, matrices[i]);
    }
    return matrices;
}
