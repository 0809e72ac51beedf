#include "media/model/motion/reach.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const ModelBox BOX_EMPTY = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

void box_include(ModelBox *box, const float point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        if (point[axis] < box->low[axis]) box->low[axis] = point[axis];
        if (point[axis] > box->high[axis]) box->high[axis] = point[axis];
    }
}

static ModelBox *empty_boxes(size_t count) {
    ModelBox *boxes = malloc((count + 1) * sizeof *boxes);
    for (size_t i = 0; boxes && i <= count; i++) boxes[i] = BOX_EMPTY;
    return boxes;
}

// The joint in one of a vertex's places, or -1. Without a skin, joint 0 has every vertex.
static int joint_at(const Geometry *geometry, size_t vertex, int place) {
    const Influences *set = geometry->influences[place / 4];
    if (!set) return place ? -1 : 0;
    return set[vertex].weights[place % 4] > 0 ? set[vertex].joints[place % 4] : -1;
}

bool reach_measure(ShapeReach *reach, const ModelShape *shape, Error *err) {
    const Geometry *geometry = &shape->geometry;
    int last = 0;
    for (size_t i = 0; i < geometry->vertex_count; i++)
        for (int place = 0; place < 4 * INFLUENCE_SETS; place++)
            if (joint_at(geometry, i, place) > last) last = joint_at(geometry, i, place);
    *reach = (ShapeReach){empty_boxes((size_t)last + 1), (size_t)last + 1,
                          empty_boxes(shape->target_count)};
    if (!reach->joints || !reach->targets) return error_set(err, "out of memory");
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        for (int place = 0; place < 4 * INFLUENCE_SETS; place++) {
            int joint = joint_at(geometry, i, place);
            if (joint >= 0) box_include(&reach->joints[joint], geometry->vertices[i].position);
        }
    }
    for (size_t target = 0; target < shape->target_count; target++) {
        float(*moves)[3] = shape->targets[target].positions;
        if (!moves) reach->targets[target] = (ModelBox){0};
        for (size_t i = 0; moves && i < geometry->vertex_count; i++)
            box_include(&reach->targets[target], moves[i]);
    }
    return true;
}

void reach_free(ShapeReach *reach) {
    free(reach->joints);
    free(reach->targets);
    *reach = (ShapeReach){0};
}

// Around what the morph targets add to any position.
static ModelBox morph_reach(const ModelBox *targets, const float *weights, size_t count) {
    ModelBox sum = {0};
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            float a = weights[i] * targets[i].low[axis], b = weights[i] * targets[i].high[axis];
            sum.low[axis] += fminf(a, b);
            sum.high[axis] += fmaxf(a, b);
        }
    }
    return sum;
}

static void include_moved(ModelBox *box, const ModelBox *own, const ModelBox *morphed,
                          float matrix[4][4]) {
    if (own->low[0] > own->high[0]) return;
    ModelBox moved;
    for (int row = 0; row < 3; row++) {
        moved.low[row] = moved.high[row] = matrix[3][row];
        for (int axis = 0; axis < 3; axis++) {
            float a = matrix[axis][row] * (own->low[axis] + morphed->low[axis]);
            float b = matrix[axis][row] * (own->high[axis] + morphed->high[axis]);
            moved.low[row] += fminf(a, b);
            moved.high[row] += fmaxf(a, b);
        }
    }
    box_include(box, moved.low);
    box_include(box, moved.high);
}

// A skinned vertex is a mean of where its joints would each put it, so their boxes hold it.
void reach_include(const ShapeReach *reach, const Model *model, const ModelPart *part,
                   const Pose *pose, ModelBox *box) {
    const float *weights = pose->weights + model->rig.nodes[part->node].first_weight;
    ModelBox morphed =
        morph_reach(reach->targets, weights, model->shapes[part->shape].target_count);
    const ModelSkin *skin = part->skin == MODEL_NONE ? NULL : &model->rig.skins[part->skin];
    for (size_t i = 0; i < reach->joint_count; i++) {
        float matrix[4][4];
        if (skin)
            rig_multiply(pose->matrices[skin->joints[i]], skin->inverse_binds[i], matrix);
        else
            memcpy(matrix, pose->matrices[part->node], sizeof matrix);
        include_moved(box, &reach->joints[i], &morphed, matrix);
    }
}
