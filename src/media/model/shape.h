// A mesh in its own space, with its morph targets.
#pragma once

#include "media/model/geometry.h"

// How far each vertex moves at a weight of 1. Any of the three may be NULL.
typedef struct {
    float (*positions)[3], (*normals)[3], (*tangents)[3];
} MorphTarget;

// Before any morph, skin or node. Several parts may share it.
typedef struct {
    Geometry geometry; // triangles, lines or points, always with indices
    MorphTarget *targets;
    size_t target_count; // 0, or the weight_count of every node that shows it
} ModelShape;

// A new shape whose vertex i is `shape`'s vertex `sources[i]`. Its indices are left at zero.
bool shape_gather(const ModelShape *shape, const uint32_t *sources, size_t vertex_count,
                  size_t index_count, ModelShape *gathered, Error *err);
size_t shape_bytes(const ModelShape *shape);
void shape_free(ModelShape *shape);

// Keeps the vertex's strongest joints, in order. Returns false if that left one out.
bool shape_add_influence(Influences *const sets[INFLUENCE_SETS], size_t vertex, uint16_t joint,
                         float weight);
// Scales each vertex's weights to a sum of 1, and gives one that has none to `fallback`. Frees the
// second set if nothing is in it.
void shape_settle_influences(Influences *sets[INFLUENCE_SETS], size_t vertex_count,
                             uint16_t fallback);
