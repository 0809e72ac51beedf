#include "media/model/normals.h"

#include "media/model/weld.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float CREASE_COSINE = 0.64278761f; // 50 degrees
static const float SAME_NORMAL = 1e-5f;
static const double SAME_PLACE = 1e-6; // of the mesh's longest side
// These keep the time in step with the size where very many triangles meet, as at a cone's tip.
enum { MOST_FACES_SUMMED = 256, MOST_COPIES_COMPARED = 8 };

typedef float Normal[3];

static void store_unit(const double vector[3], float unit[3]) {
    double length = sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    double factor = length > 0 && isfinite(length) ? 1 / length : 0;
    for (int i = 0; i < 3; i++) unit[i] = factor > 0 ? (float)(vector[i] * factor) : 0;
}

void normals_normalize(float vector[3]) {
    store_unit((double[]){vector[0], vector[1], vector[2]}, vector);
}

// `shifts` may be NULL.
static void face_normal(const Geometry *geometry, Normal *shifts, size_t face, Normal normal) {
    const uint32_t *corners = &geometry->indices[3 * face];
    double sides[2][3], cross[3];
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < 3; i++) {
            sides[side][i] = (double)geometry->vertices[corners[side + 1]].position[i] -
                             geometry->vertices[corners[0]].position[i];
            if (shifts) sides[side][i] += shifts[corners[side + 1]][i] - shifts[corners[0]][i];
        }
    }
    for (int i = 0; i < 3; i++)
        cross[i] = sides[0][(i + 1) % 3] * sides[1][(i + 2) % 3] -
                   sides[0][(i + 2) % 3] * sides[1][(i + 1) % 3];
    store_unit(cross, normal);
}

static bool alike(const Normal a, const Normal b) {
    return fabsf(a[0] - b[0]) + fabsf(a[1] - b[1]) + fabsf(a[2] - b[2]) <= SAME_NORMAL;
}

// Gives index i the normal `normals[i / run]`. Corners keep sharing a vertex if `share` is set and
// their normals are alike.
static bool split(ModelShape *shape, Normal *normals, size_t run, bool share, Error *err) {
    enum { UNSET = -1 };
    const Geometry *old = &shape->geometry;
    size_t count = old->vertex_count, room = count + old->index_count;
    uint32_t *sources = calloc(room, sizeof *sources), *takes = calloc(room, sizeof *takes);
    uint32_t *older = calloc(room, sizeof *older); // the copy before, or for an original the last
    bool good = sources && takes && older;
    if (!good) error_set(err, "out of memory");
    for (size_t i = 0; good && i < count; i++) sources[i] = (uint32_t)i, takes[i] = (uint32_t)UNSET;
    for (size_t i = 0; good && i < old->index_count; i++) {
        uint32_t original = old->indices[i], copy = original, wanted = (uint32_t)(i / run);
        bool found = takes[original] == (uint32_t)UNSET;
        if (found) takes[original] = wanted;
        for (int tries = 0; share && !found && tries < MOST_COPIES_COMPARED; tries++) {
            found = alike(normals[takes[copy]], normals[wanted]);
            if (!found && !(copy = older[copy])) break;
        }
        if (!found) {
            copy = (uint32_t)count++;
            sources[copy] = original, takes[copy] = wanted;
            older[copy] = older[original], older[original] = copy;
        }
        old->indices[i] = copy;
    }
    ModelShape fresh;
    if (good && count > old->vertex_count) {
        good = shape_gather(shape, sources, count, 0, &fresh, err);
        if (good) {
            fresh.geometry.indices = old->indices;
            fresh.geometry.index_count = old->index_count;
            shape->geometry.indices = NULL;
            shape_free(shape);
            *shape = fresh;
        }
    }
    for (size_t i = 0; good && i < count; i++)
        if (takes[i] != (uint32_t)UNSET)
            memcpy(shape->geometry.vertices[i].normal, normals[takes[i]], sizeof(Normal));
    free(sources);
    free(takes);
    free(older);
    return good;
}

// A vertex's normal changes as the mean of its faces' does.
static bool morph_normals(const Geometry *geometry, MorphTarget *target, Error *err) {
    free(target->normals);
    target->normals = NULL;
    if (!target->positions) return true;
    target->normals = calloc(geometry->vertex_count, sizeof(Normal));
    Normal *before = calloc(geometry->vertex_count, sizeof(Normal));
    bool good = target->normals && before;
    if (!good) error_set(err, "out of memory");
    for (size_t face = 0; good && face < geometry->index_count / 3; face++) {
        Normal rest, morphed;
        face_normal(geometry, NULL, face, rest);
        face_normal(geometry, target->positions, face, morphed);
        for (int i = 0; i < 9; i++) {
            before[geometry->indices[3 * face + i / 3]][i % 3] += rest[i % 3];
            target->normals[geometry->indices[3 * face + i / 3]][i % 3] += morphed[i % 3];
        }
    }
    for (size_t i = 0; good && i < geometry->vertex_count; i++) {
        normals_normalize(before[i]);
        normals_normalize(target->normals[i]);
        for (int axis = 0; axis < 3; axis++) target->normals[i][axis] -= before[i][axis];
    }
    free(before);
    return good;
}

static bool morph_all_normals(ModelShape *shape, Error *err) {
    for (size_t i = 0; i < shape->target_count; i++)
        if (!morph_normals(&shape->geometry, &shape->targets[i], err)) return false;
    return true;
}

static Normal *face_normals(const Geometry *geometry) {
    Normal *normals = calloc(geometry->index_count / 3 + 1, sizeof *normals);
    for (size_t face = 0; normals && face < geometry->index_count / 3; face++)
        face_normal(geometry, NULL, face, normals[face]);
    return normals;
}

bool normals_flat(ModelShape *shape, Error *err) {
    Normal *normals = face_normals(&shape->geometry);
    if (!normals) return error_set(err, "out of memory");
    bool good = split(shape, normals, 3, !shape->target_count, err);
    free(normals);
    return good && morph_all_normals(shape, err);
}

// Rounded, since the two sides of a seam often differ in their last digits.
static bool weld_places(const Geometry *geometry, Weld *weld, Error *err) {
    double side = 0;
    const float *origin = geometry->vertices[0].position;
    for (size_t i = 0; i < 3 * geometry->vertex_count; i++)
        side = fmax(side, fabs((double)geometry->vertices[i / 3].position[i % 3] - origin[i % 3]));
    float(*places)[3] = calloc(geometry->vertex_count, sizeof *places);
    if (!places) {
        error_set(err, "out of memory");
        return false;
    }
    for (size_t i = 0; side > 0 && i < 3 * geometry->vertex_count; i++) {
        double from_origin = (double)geometry->vertices[i / 3].position[i % 3] - origin[i % 3];
        places[i / 3][i % 3] = (float)floor(from_origin / (side * SAME_PLACE) + 0.5);
    }
    bool good = weld_find(weld, &(WeldStream){places, sizeof *places}, 1, geometry->vertex_count,
                          NULL, err);
    free(places);
    return good;
}

static void sum_gentle(Normal *faces, const uint32_t *list, size_t count, const Normal own,
                       Normal sum) {
    for (size_t i = 0; i < count; i += 1 + count / MOST_FACES_SUMMED) {
        const float *other = faces[list[i]];
        if (own[0] * other[0] + own[1] * other[1] + own[2] * other[2] < CREASE_COSINE) continue;
        for (int axis = 0; axis < 3; axis++) sum[axis] += other[axis];
    }
    normals_normalize(sum);
    if (sum[0] == 0 && sum[1] == 0 && sum[2] == 0) memcpy(sum, own, sizeof(Normal));
}

bool normals_smooth(ModelShape *shape, const uint32_t *stand_ins, Error *err) {
    const Geometry *geometry = &shape->geometry;
    size_t corners = geometry->index_count;
    Weld places = {0};
    if (!weld_places(geometry, &places, err)) return false;
    // The faces at place p are around[starts[p]] and on, to starts[p + 1].
    uint32_t *starts = calloc(places.group_count + 2, sizeof *starts);
    uint32_t *around = calloc(corners + 1, sizeof *around);
    Normal *faces = face_normals(geometry), *normals = calloc(corners + 1, sizeof *normals);
    bool good = starts && around && faces && normals;
    if (!good) error_set(err, "out of memory");
    for (size_t i = 0; good && i < corners; i++)
        if (!stand_ins || stand_ins[i] == i) starts[places.group_of[geometry->indices[i]] + 2]++;
    for (size_t i = 0; good && i < places.group_count; i++) starts[i + 2] += starts[i + 1];
    for (size_t i = 0; good && i < corners; i++)
        if (!stand_ins || stand_ins[i] == i)
            around[starts[places.group_of[geometry->indices[i]] + 1]++] = (uint32_t)(i / 3);
    for (size_t i = 0; good && i < corners; i++) {
        const uint32_t *start = &starts[places.group_of[geometry->indices[i]]];
        sum_gentle(faces, around + start[0], start[1] - start[0],
                   faces[(stand_ins ? stand_ins[i] : i) / 3], normals[i]);
    }
    weld_free(&places);
    free(starts);
    free(around);
    free(faces);
    good = good && split(shape, normals, 1, true, err);
    free(normals);
    return good && morph_all_normals(shape, err);
}

static bool has_direction(const Normal normal) {
    float size = fabsf(normal[0]) + fabsf(normal[1]) + fabsf(normal[2]);
    return size > 0 && isfinite(size);
}

bool normals_mend(Geometry *geometry, Error *err) {
    size_t first = 0, count = geometry->vertex_count;
    while (first < count && has_direction(geometry->vertices[first].normal)) first++;
    if (first == count) return true;
    Geometry computed = *geometry;
    computed.vertices = malloc(count * sizeof(Vertex));
    if (!computed.vertices) return error_set(err, "out of memory");
    memcpy(computed.vertices, geometry->vertices, count * sizeof(Vertex));
    geometry_compute_normals(&computed);
    for (size_t i = first; i < count; i++)
        if (!has_direction(geometry->vertices[i].normal))
            geometry->vertices[i] = computed.vertices[i];
    free(computed.vertices);
    return true;
}
