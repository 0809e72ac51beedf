#include "media/model/motion/place.h"

#include "media/model/normals.h"
#include "media/model/shape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    float matrix[4][4];
    double for_normals[3][3]; // doubles, because a tiny scale is cubed on the way
    bool mirrors;
} Placing;

// Normals take the cofactors: the inverse transpose, but for a factor.
static void prepare(Placing *placing) {
    double determinant = 0;
    for (int column = 0; column < 3; column++) {
        const float *a = placing->matrix[(column + 1) % 3], *b = placing->matrix[(column + 2) % 3];
        for (int row = 0; row < 3; row++) {
            int next = (row + 1) % 3, last = (row + 2) % 3;
            placing->for_normals[column][row] =
                (double)a[next] * b[last] - (double)a[last] * b[next];
        }
        determinant += placing->for_normals[0][column] * placing->matrix[0][column];
    }
    placing->mirrors = determinant < 0;
}

static Placing placing_of(const float matrix[4][4]) {
    Placing placing;
    memcpy(placing.matrix, matrix, sizeof placing.matrix);
    prepare(&placing);
    return placing;
}

// `w` is 1 for a point, and 0 for a direction.
static void move(const Placing *placing, float vector[3], float w) {
    const float(*m)[4] = placing->matrix;
    float x = vector[0], y = vector[1], z = vector[2];
    for (int i = 0; i < 3; i++) vector[i] = m[0][i] * x + m[1][i] * y + m[2][i] * z + m[3][i] * w;
}

// Turns a normal, and returns the factor that makes it a unit: 0 if it has no direction.
static double turn_normal(const Placing *placing, const float normal[3], double turned[3]) {
    const double(*m)[3] = placing->for_normals;
    for (int i = 0; i < 3; i++)
        turned[i] = m[0][i] * normal[0] + m[1][i] * normal[1] + m[2][i] * normal[2];
    double length = sqrt(turned[0] * turned[0] + turned[1] * turned[1] + turned[2] * turned[2]);
    return length > 0 ? (placing->mirrors ? -1 : 1) / length : 0;
}

static void place_vertex(const Placing *placing, Geometry *geometry, size_t index) {
    Vertex *vertex = &geometry->vertices[index];
    move(placing, vertex->position, 1);
    double normal[3], factor = turn_normal(placing, vertex->normal, normal);
    for (int i = 0; i < 3; i++) vertex->normal[i] = (float)(normal[i] * factor);
    if (!geometry->tangents) return;
    move(placing, geometry->tangents[index], 0);
    normals_normalize(geometry->tangents[index]);
    if (placing->mirrors) geometry->tangents[index][3] *= -1;
}

static void reverse_triangles(Mode mode, uint32_t *indices, size_t count) {
    for (size_t i = 0; mode == MODE_TRIANGLES && i + 2 < count; i += 3) {
        uint32_t first = indices[i];
        indices[i] = indices[i + 2];
        indices[i + 2] = first;
    }
}

static void morph(const MorphTarget *target, float weight, Geometry *geometry) {
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        Vertex *vertex = &geometry->vertices[i];
        for (int axis = 0; axis < 3; axis++) {
            if (target->positions) vertex->position[axis] += weight * target->positions[i][axis];
            if (target->normals) vertex->normal[axis] += weight * target->normals[i][axis];
            if (target->tangents && geometry->tangents)
                geometry->tangents[i][axis] += weight * target->tangents[i][axis];
        }
    }
}

static void blend_joints(const Geometry *geometry, size_t vertex, float (*joints)[4][4],
                         Placing *placing) {
    memset(placing->matrix, 0, sizeof placing->matrix);
    for (int set = 0; set < INFLUENCE_SETS && geometry->influences[set]; set++) {
        const Influences *influences = &geometry->influences[set][vertex];
        for (int i = 0; i < 4 && influences->weights[i] > 0; i++)
            for (int column = 0; column < 4; column++)
                for (int row = 0; row < 3; row++)
                    placing->matrix[column][row] +=
                        influences->weights[i] * joints[influences->joints[i]][column][row];
    }
    prepare(placing);
}

static bool place_skinned(const ModelSkin *skin, const float (*nodes)[4][4], Geometry *geometry,
                          bool *mirrors, Error *err) {
    float(*joints)[4][4] = malloc(skin->joint_count * sizeof *joints);
    if (!joints) return error_set(err, "out of memory");
    for (size_t i = 0; i < skin->joint_count; i++)
        rig_multiply(nodes[skin->joints[i]], skin->inverse_binds[i], joints[i]);
    size_t mirrored = 0;
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        Placing placing;
        blend_joints(geometry, i, joints, &placing);
        place_vertex(&placing, geometry, i);
        mirrored += placing.mirrors;
    }
    free(joints);
    *mirrors = 2 * mirrored > geometry->vertex_count;
    return true;
}

bool place_geometry(const Model *model, const ModelPart *part, const float (*nodes)[4][4],
                    const float *weights, Geometry *geometry, Error *err) {
    const ModelShape *shape = &model->shapes[part->shape];
    size_t first_weight = model->rig.nodes[part->node].first_weight;
    for (size_t i = 0; i < shape->target_count; i++)
        if (weights[first_weight + i] != 0)
            morph(&shape->targets[i], weights[first_weight + i], geometry);
    Placing rigid = placing_of(nodes[part->node]);
    bool mirrors = rigid.mirrors;
    if (part->skin == MODEL_NONE)
        for (size_t i = 0; i < geometry->vertex_count; i++) place_vertex(&rigid, geometry, i);
    else if (!place_skinned(&model->rig.skins[part->skin], nodes, geometry, &mirrors, err))
        return false;
    for (int set = 0; set < INFLUENCE_SETS; set++) {
        free(geometry->influences[set]);
        geometry->influences[set] = NULL;
    }
    if (mirrors) reverse_triangles(geometry->mode, geometry->indices, geometry->index_count);
    return normals_mend(geometry, err);
}

bool model_place_part(const Model *model, const ModelPart *part, const float (*nodes)[4][4],
                      const float *weights, Geometry *placed, Error *err) {
    bool still = part->shape == MODEL_NONE;
    const Geometry *source = still ? &part->geometry : &model->shapes[part->shape].geometry;
    if (!geometry_merge(&source, 1, placed, err)) return false;
    if (still || place_geometry(model, part, nodes, weights, placed, err)) return true;
    geometry_free(placed);
    return false;
}

static void place_instance(const Placing *placing, ModelShape *all, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        double turned[3], factor = turn_normal(placing, all->geometry.vertices[i].normal, turned);
        place_vertex(placing, &all->geometry, i);
        for (size_t j = 0; j < all->target_count; j++) {
            const MorphTarget *target = &all->targets[j];
            if (target->positions) move(placing, target->positions[i], 0);
            if (target->tangents) move(placing, target->tangents[i], 0);
            if (!target->normals) continue;
            turn_normal(placing, target->normals[i], turned);
            for (int axis = 0; axis < 3; axis++)
                target->normals[i][axis] = (float)(turned[axis] * factor);
        }
    }
}

bool place_instances(const ModelShape *shape, const float (*matrices)[4][4], size_t count,
                     ModelShape *all, Error *err) {
    const Geometry *one = &shape->geometry;
    size_t vertices = one->vertex_count, indices = one->index_count;
    uint32_t *sources = malloc(count * vertices * sizeof *sources);
    if (!sources) return error_set(err, "out of memory");
    for (size_t i = 0; i < count * vertices; i++) sources[i] = (uint32_t)(i % vertices);
    bool good = shape_gather(shape, sources, count * vertices, count * indices, all, err);
    free(sources);
    for (size_t i = 0; good && i < count; i++) {
        Placing placing = placing_of(matrices[i]);
        place_instance(&placing, all, i * vertices, vertices);
        uint32_t *own = all->geometry.indices + i * indices;
        for (size_t j = 0; j < indices; j++) own[j] = one->indices[j] + (uint32_t)(i * vertices);
        if (placing.mirrors) reverse_triangles(one->mode, own, indices);
    }
    return good;
}
