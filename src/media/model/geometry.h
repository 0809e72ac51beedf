// A mesh's vertices and indices in main memory.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef enum {
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_LINES,
    MODE_LINE_STRIP,
    MODE_POINTS,
} Mode;

typedef struct {
    float position[3], normal[3], uv[2], color[4];
} Vertex;

// Four of the joints that move a vertex, counted within its skin.
typedef struct {
    uint16_t joints[4];
    float weights[4];
} Influences;

enum { INFLUENCE_SETS = 2 };

typedef struct {
    Mode mode;
    Vertex *vertices;
    uint32_t *indices; // from 0; NULL draws the vertices in order
    size_t vertex_count, index_count;
    // Each of these is NULL, or has an entry for every vertex.
    float (*second_uvs)[2];
    float (*tangents)[4];                   // along +u; cross(normal, tangent) * w is along +v
    Influences *influences[INFLUENCE_SETS]; // the strongest first; a vertex's weights sum to 1
} Geometry;

// Checks the limits before allocating. Vertices start at zero, and white.
bool geometry_create(Geometry *geometry, size_t vertex_count, size_t index_count, Error *err);
void geometry_free(Geometry *geometry);
// The indexed geometries in one. It takes the triangles; if there are none, the lines, or else the
// points. A vertex that lacks what others have gets its first uv, a zero tangent and no influences.
bool geometry_merge(const Geometry *const *list, size_t count, Geometry *whole, Error *err);
size_t geometry_triangle_count(const Geometry *geometry);
// Smooth across shared vertices, weighted by area. A vertex in no triangle faces +y.
void geometry_compute_normals(Geometry *geometry);
