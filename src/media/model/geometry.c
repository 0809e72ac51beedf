#include "media/model/geometry.h"

#include "base/limits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool geometry_create(Geometry *geometry, size_t vertex_count, size_t index_count, Error *err) {
    *geometry = (Geometry){0};
    char what[64];
    snprintf(what, sizeof what, "a mesh of %zu vertices", vertex_count);
    if (!limit_check(LIMIT_VERTICES, (double)vertex_count, what, err)) return false;
    double bytes = (double)vertex_count * sizeof(Vertex) + (double)index_count * sizeof(uint32_t);
    if (!limit_check(LIMIT_GPU_MEMORY, bytes, what, err)) return false;
    if (vertex_count > INT32_MAX || index_count > INT32_MAX)
        return error_set(err, "%s and %zu indices is more than OpenGL draws", what, index_count);

    geometry->vertices = malloc((vertex_count ? vertex_count : 1) * sizeof(Vertex));
    if (index_count) geometry->indices = calloc(index_count, sizeof(uint32_t));
    if (!geometry->vertices || (index_count && !geometry->indices)) {
        geometry_free(geometry);
        error_set(err, "out of memory for %s", what);
        return false;
    }
    geometry->vertex_count = vertex_count;
    geometry->index_count = index_count;
    for (size_t i = 0; i < vertex_count; i++)
        geometry->vertices[i] = (Vertex){.color = {1, 1, 1, 1}};
    return true;
}

void geometry_free(Geometry *geometry) {
    free(geometry->vertices);
    free(geometry->indices);
    free(geometry->second_uvs);
    free(geometry->tangents);
    for (int set = 0; set < INFLUENCE_SETS; set++) free(geometry->influences[set]);
    *geometry = (Geometry){0};
}

// Copies a part's items to their place among all, which are made at the first need.
static void *merge_items(void *all, size_t all_count, size_t first, const void *items, size_t count,
                         size_t size, bool *good) {
    if (!items) return all;
    if (!all) all = calloc(all_count + 1, size);
    if (all) memcpy((char *)all + first * size, items, count * size);
    *good &= all != NULL;
    return all;
}

static bool merge_vertices(Geometry *whole, size_t first, const Geometry *part) {
    size_t all = whole->vertex_count, count = part->vertex_count;
    bool good = true;
    memcpy(whole->vertices + first, part->vertices, count * sizeof(Vertex));
    whole->tangents = merge_items(whole->tangents, all, first, part->tangents, count,
                                  sizeof *part->tangents, &good);
    for (int set = 0; set < INFLUENCE_SETS; set++)
        whole->influences[set] =
            merge_items(whole->influences[set], all, first, part->influences[set], count,
                        sizeof(Influences), &good);
    for (size_t i = 0; whole->second_uvs && i < count; i++)
        memcpy(whole->second_uvs[first + i],
               part->second_uvs ? part->second_uvs[i] : part->vertices[i].uv, sizeof(float[2]));
    return good;
}

bool geometry_merge(const Geometry *const *list, size_t count, Geometry *whole, Error *err) {
    Mode mode = MODE_POINTS;
    for (size_t i = 0; i < count; i++)
        if (list[i]->mode < mode) mode = list[i]->mode;
    size_t vertices = 0, indices = 0;
    bool second_uvs = false;
    for (size_t i = 0; i < count; i++) {
        if (list[i]->mode != mode) continue;
        vertices += list[i]->vertex_count;
        indices += list[i]->index_count;
        second_uvs |= list[i]->second_uvs != NULL;
    }
    if (!geometry_create(whole, vertices, indices, err)) return false;
    whole->mode = mode;
    if (second_uvs) whole->second_uvs = calloc(vertices + 1, sizeof *whole->second_uvs);
    bool good = !second_uvs || whole->second_uvs;
    vertices = indices = 0;
    for (size_t i = 0; good && i < count; i++) {
        const Geometry *part = list[i];
        if (part->mode != mode) continue;
        good = merge_vertices(whole, vertices, part);
        for (size_t j = 0; j < part->index_count; j++)
            whole->indices[indices++] = (uint32_t)vertices + part->indices[j];
        vertices += part->vertex_count;
    }
    if (!good) geometry_free(whole);
    return good || error_set(err, "out of memory");
}

size_t geometry_triangle_count(const Geometry *geometry) {
    size_t corners = geometry->indices ? geometry->index_count : geometry->vertex_count;
    if (geometry->mode == MODE_TRIANGLES) return corners / 3;
    return geometry->mode == MODE_TRIANGLE_STRIP && corners > 2 ? corners - 2 : 0;
}

static Vertex *triangle_corner(const Geometry *geometry, size_t triangle, size_t corner) {
    size_t at = 3 * triangle + corner;
    // Every other triangle of a strip is wound backwards.
    if (geometry->mode == MODE_TRIANGLE_STRIP) at = triangle + (triangle % 2 ? 2 - corner : corner);
    return &geometry->vertices[geometry->indices ? geometry->indices[at] : at];
}

static void add_face_normal(const Geometry *geometry, size_t triangle) {
    Vertex *corners[3];
    for (size_t i = 0; i < 3; i++) corners[i] = triangle_corner(geometry, triangle, i);
    double a[3], b[3];
    for (int axis = 0; axis < 3; axis++) {
        a[axis] = (double)corners[1]->position[axis] - corners[0]->position[axis];
        b[axis] = (double)corners[2]->position[axis] - corners[0]->position[axis];
    }
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3, last = (axis + 2) % 3;
        float cross = (float)(a[next] * b[last] - a[last] * b[next]);
        for (int i = 0; i < 3; i++) corners[i]->normal[axis] += cross;
    }
}

void geometry_compute_normals(Geometry *geometry) {
    for (size_t i = 0; i < geometry->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++) geometry->vertices[i].normal[axis] = 0;
    size_t triangles = geometry_triangle_count(geometry);
    for (size_t i = 0; i < triangles; i++) add_face_normal(geometry, i);
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        float *n = geometry->vertices[i].normal;
        double length = sqrt((double)n[0] * n[0] + (double)n[1] * n[1] + (double)n[2] * n[2]);
        bool has_direction = length > 0 && isfinite(length);
        for (int axis = 0; axis < 3; axis++)
            n[axis] = has_direction ? (float)(n[axis] / length) : (float)(axis == 1);
    }
}
