#include "media/model/shape.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint32_t *sources;
    size_t count;
    bool failed;
} Gathering;

static void *gather(Gathering *gathering, const void *items, size_t size) {
    if (!items) return NULL;
    char *copy = malloc(gathering->count * size + 1);
    gathering->failed |= !copy;
    for (size_t i = 0; copy && i < gathering->count; i++)
        memcpy(copy + i * size, (const char *)items + gathering->sources[i] * size, size);
    return copy;
}

bool shape_gather(const ModelShape *shape, const uint32_t *sources, size_t vertex_count,
                  size_t index_count, ModelShape *gathered, Error *err) {
    *gathered = (ModelShape){0};
    const Geometry *from = &shape->geometry;
    Geometry *to = &gathered->geometry;
    if (!geometry_create(to, vertex_count, index_count, err)) return false;
    to->mode = from->mode;
    for (size_t i = 0; i < vertex_count; i++) to->vertices[i] = from->vertices[sources[i]];
    Gathering gathering = {sources, vertex_count, false};
    to->second_uvs = gather(&gathering, from->second_uvs, sizeof *from->second_uvs);
    to->tangents = gather(&gathering, from->tangents, sizeof *from->tangents);
    for (int set = 0; set < INFLUENCE_SETS; set++)
        to->influences[set] = gather(&gathering, from->influences[set], sizeof(Influences));
    if (shape->target_count) gathered->targets = calloc(shape->target_count, sizeof(MorphTarget));
    for (size_t i = 0; gathered->targets && i < shape->target_count; i++) {
        const MorphTarget *target = &shape->targets[i];
        gathered->targets[gathered->target_count++] =
            (MorphTarget){gather(&gathering, target->positions, sizeof(float[3])),
                          gather(&gathering, target->normals, sizeof(float[3])),
                          gather(&gathering, target->tangents, sizeof(float[3]))};
    }
    if (!gathering.failed && gathered->target_count == shape->target_count) return true;
    shape_free(gathered);
    return error_set(err, "out of memory");
}

size_t shape_bytes(const ModelShape *shape) {
    const Geometry *geometry = &shape->geometry;
    size_t each = sizeof(Vertex);
    if (geometry->second_uvs) each += sizeof *geometry->second_uvs;
    if (geometry->tangents) each += sizeof *geometry->tangents;
    for (int set = 0; set < INFLUENCE_SETS; set++)
        if (geometry->influences[set]) each += sizeof(Influences);
    for (size_t i = 0; i < shape->target_count; i++) {
        const MorphTarget *target = &shape->targets[i];
        each += sizeof(float[3]) * (!!target->positions + !!target->normals + !!target->tangents);
    }
    return each * geometry->vertex_count + sizeof(uint32_t) * geometry->index_count +
           sizeof(MorphTarget) * shape->target_count;
}

void shape_free(ModelShape *shape) {
    geometry_free(&shape->geometry);
    for (size_t i = 0; i < shape->target_count; i++) {
        free(shape->targets[i].positions);
        free(shape->targets[i].normals);
        free(shape->targets[i].tangents);
    }
    free(shape->targets);
    *shape = (ModelShape){0};
}

bool shape_add_influence(Influences *const sets[INFLUENCE_SETS], size_t vertex, uint16_t joint,
                         float weight) {
    for (int i = 0; weight > 0 && i < 4 * INFLUENCE_SETS; i++) {
        Influences *four = &sets[i / 4][vertex];
        if (weight <= four->weights[i % 4]) continue;
        uint16_t weaker_joint = four->joints[i % 4];
        float weaker = four->weights[i % 4];
        four->joints[i % 4] = joint;
        four->weights[i % 4] = weight;
        joint = weaker_joint;
        weight = weaker;
    }
    return !(weight > 0);
}

void shape_settle_influences(Influences *sets[INFLUENCE_SETS], size_t vertex_count,
                             uint16_t fallback) {
    bool needs_second = false;
    for (size_t vertex = 0; vertex < vertex_count; vertex++) {
        double sum = 0;
        for (int i = 0; i < 4 * INFLUENCE_SETS; i++) sum += sets[i / 4][vertex].weights[i % 4];
        if (sum == 0) sets[0][vertex] = (Influences){{fallback}, {1}};
        for (int i = 0; sum > 0 && i < 4 * INFLUENCE_SETS; i++)
            sets[i / 4][vertex].weights[i % 4] = (float)(sets[i / 4][vertex].weights[i % 4] / sum);
        needs_second |= sets[1][vertex].weights[0] > 0;
    }
    if (needs_second) return;
    free(sets[1]);
    sets[1] = NULL;
}
