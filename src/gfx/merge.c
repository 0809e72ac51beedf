#include "gfx/merge.h"

#include <cglm/cglm.h>
#include <string.h>

enum {
    FEWEST_COPIES = 16, // that repay working out each triangle's plane
    MESH_VERTICES = 1024,
    MESH_TRIANGLES = 1024,
    PIECE_VERTICES = 4096, // 192 KiB stay in the processor's cache
    PIECE_INDICES = 3 * PIECE_VERTICES,
};

// The sine of the least angle by which a triangle must be turned away. Nearer to edge on, the
// rounding of its corners to subpixels may turn it back.
static const float MARGIN = 0.02F;

static struct {
    const Geometry *mesh;
    const float *model, *end;
    vec3 eye;
    float radius; // of the mesh, about its origin
    size_t triangle_count;
    vec4 planes[MESH_TRIANGLES];
} run;

// What the last copy showed of the mesh. Its neighbour mostly shows the same.
static struct {
    bool shows[MESH_TRIANGLES];
    uint32_t vertices[MESH_VERTICES], indices[3 * MESH_TRIANGLES];
    size_t vertex_count, index_count;
} part;

static Vertex piece_vertices[PIECE_VERTICES];
static uint32_t piece_indices[PIECE_INDICES];
static Geometry piece = {.vertices = piece_vertices, .indices = piece_indices};

static bool only_moves(const float model[16]) {
    static const float unturned[12] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are what counts
    return memcmp(model, unturned, sizeof unturned) == 0 && model[15] == 1;
}

// A triangle with no area gets a plane of zeros, which no eye is behind.
static void find_plane(const Geometry *mesh, const uint32_t corners[3], vec4 plane) {
    float *a = mesh->vertices[corners[0]].position;
    vec3 ab, ac;
    glm_vec3_sub(mesh->vertices[corners[1]].position, a, ab);
    glm_vec3_sub(mesh->vertices[corners[2]].position, a, ac);
    glm_vec3_crossn(ab, ac, plane);
    plane[3] = -glm_vec3_dot(plane, a);
}

bool merge_begin(const Geometry *mesh, const float *models, int count, const float eye[3]) {
    if (count < FEWEST_COPIES || mesh->mode != MODE_TRIANGLES || !mesh->index_count ||
        mesh->vertex_count > MESH_VERTICES || mesh->index_count / 3 > MESH_TRIANGLES)
        return false;
    run.end = models + 16 * (size_t)count;
    for (const float *model = models; model < run.end; model += 16)
        if (!only_moves(model)) return false;
    run.mesh = mesh;
    run.model = models;
    memcpy(run.eye, eye, sizeof run.eye);
    run.radius = 0;
    for (size_t i = 0; i < mesh->vertex_count; i++)
        run.radius = glm_max(run.radius, glm_vec3_norm(mesh->vertices[i].position));
    run.triangle_count = mesh->index_count / 3;
    for (size_t i = 0; i < run.triangle_count; i++)
        find_plane(mesh, mesh->indices + 3 * i, run.planes[i]);
    memset(part.shows, 0, run.triangle_count * sizeof *part.shows);
    part.vertex_count = part.index_count = 0;
    return true;
}

// Returns whether the copy at `offset` shows other triangles than the last did.
static bool look_at_copy(vec3 offset) {
    vec3 eye;
    glm_vec3_sub(run.eye, offset, eye);
    float behind = -MARGIN * (glm_vec3_norm(eye) + run.radius);
    bool changed = false;
    for (size_t i = 0; i < run.triangle_count; i++) {
        bool shows = !(glm_vec3_dot(run.planes[i], eye) + run.planes[i][3] < behind);
        changed |= shows != part.shows[i];
        part.shows[i] = shows;
    }
    return changed;
}

static void collect_part(void) {
    uint32_t places[MESH_VERTICES]; // of the mesh's vertices in the part, from 1
    memset(places, 0, run.mesh->vertex_count * sizeof *places);
    part.vertex_count = part.index_count = 0;
    for (size_t i = 0; i < 3 * run.triangle_count; i++) {
        if (!part.shows[i / 3]) continue;
        uint32_t vertex = run.mesh->indices[i];
        if (!places[vertex]) {
            part.vertices[part.vertex_count++] = vertex;
            places[vertex] = (uint32_t)part.vertex_count;
        }
        part.indices[part.index_count++] = places[vertex] - 1;
    }
}

static void add_part(vec3 offset) {
    uint32_t first = (uint32_t)piece.vertex_count;
    for (size_t i = 0; i < part.index_count; i++)
        piece_indices[piece.index_count + i] = first + part.indices[i];
    for (size_t i = 0; i < part.vertex_count; i++) {
        Vertex *from = &run.mesh->vertices[part.vertices[i]], *to = &piece_vertices[first + i];
        *to = *from;
        glm_vec3_add(from->position, offset, to->position);
    }
    piece.vertex_count += part.vertex_count;
    piece.index_count += part.index_count;
}

const Geometry *merge_next(void) {
    piece.vertex_count = piece.index_count = 0;
    for (; run.model < run.end; run.model += 16) {
        float *offset = (float *)run.model + 12;
        if (look_at_copy(offset)) collect_part();
        if (piece.vertex_count + part.vertex_count > PIECE_VERTICES ||
            piece.index_count + part.index_count > PIECE_INDICES)
            break;
        add_part(offset);
    }
    return piece.index_count ? &piece : NULL;
}
