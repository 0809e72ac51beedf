// From one of a mesh's primitives to a shape.
#include "media/model/gltf/gltf_data.h"
#include "media/model/gltf/gltf_parts.h"

#include "base/limits.h"
#include "media/model/gltf/draco_mesh.h"
#include "media/model/normals.h"
#include "media/model/reading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN
} Topology;

typedef struct {
    Gltf *gltf;
    Entry entry, attributes, draco_attributes;
    DracoMesh *draco;
    size_t stored_count; // of vertices, in its accessors
    uint32_t *chosen;    // the ones that it uses; NULL for all
    ModelShape *shape;
} Primitive;

// `data` is NULL if there is none, or on failure.
static Accessor find_attribute(Primitive *primitive, Entry owner, const char *name, size_t least,
                               size_t most) {
    Accessor found = {0};
    if (owner.json == primitive->attributes.json && entry_has(primitive->draco_attributes, name)) {
        uint32_t id = (uint32_t)entry_size(primitive->draco_attributes, name, 0);
        if (!draco_mesh_attribute(primitive->draco, id, &found) || found.width < least ||
            found.width > most)
            gltf_fail(owner, "its Draco data lacks a proper '%s'", name);
        found.normalized = entry_flag(entry_follow(owner, name, GLTF_ACCESSORS), "normalized");
    } else {
        const Accessor *accessor = gltf_accessor(owner, name, least, most);
        if (accessor) found = *accessor;
    }
    if (found.data && found.count < primitive->stored_count)
        gltf_fail(owner, "'%s' has %zu elements, but 'POSITION' has %zu", name, found.count,
                  primitive->stored_count);
    return primitive->gltf->failed ? (Accessor){0} : found;
}

static Accessor find_numbered(Primitive *primitive, const char *stem, int set, size_t width) {
    char name[32];
    snprintf(name, sizeof name, "%s_%d", stem, set);
    return find_attribute(primitive, primitive->attributes, name, width, width);
}

static void read_into(const Primitive *primitive, Accessor accessor, void *floats, size_t stride) {
    if (accessor.data && floats)
        accessor_read(&accessor, primitive->chosen, primitive->shape->geometry.vertex_count, floats,
                      stride);
}

static void *read_new(const Primitive *primitive, Accessor accessor) {
    if (!accessor.data) return NULL;
    size_t size = accessor.width * sizeof(float);
    void *floats = gltf_allocate(primitive->gltf, primitive->shape->geometry.vertex_count, size);
    read_into(primitive, accessor, floats, size);
    return floats;
}

// Indices

static size_t listed_count(Topology topology, size_t count) {
    switch (topology) {
    case POINTS: return count;
    case LINES: return count - count % 2;
    case LINE_LOOP: return count < 2 ? 0 : 2 * count;
    case LINE_STRIP: return count < 2 ? 0 : 2 * (count - 1);
    case TRIANGLES: return count - count % 3;
    default: return count < 3 ? 0 : 3 * (count - 2);
    }
}

// Which of the `count` stored indices comes at place `i` in a plain list of lines or triangles.
static size_t stored_place(Topology topology, size_t i, size_t count) {
    switch (topology) {
    case LINE_LOOP:
    case LINE_STRIP: return (i / 2 + i % 2) % count;
    case TRIANGLE_STRIP: return i / 3 + (i / 3 % 2 && i % 3 ? 3 - i % 3 : i % 3);
    case TRIANGLE_FAN: return i % 3 == 2 ? 0 : i / 3 + 1 + i % 3;
    default: return i;
    }
}

static uint32_t *read_indices(Primitive *primitive, Topology topology, size_t *listed) {
    Accessor stored = {.count = primitive->stored_count};
    if (primitive->draco) {
        if (!draco_mesh_indices(primitive->draco, &stored)) return NULL;
    } else {
        const Accessor *accessor = gltf_accessor(primitive->entry, "indices", 1, 1);
        if (accessor) stored = *accessor;
    }
    if (stored.component == COMPONENT_F32) gltf_fail(primitive->entry, "its indices are not whole");
    *listed = listed_count(topology, stored.count);
    uint32_t *indices = *listed ? gltf_allocate(primitive->gltf, *listed, sizeof *indices) : NULL;
    for (size_t i = 0; indices && i < *listed; i++) {
        size_t place = stored_place(topology, i, stored.count);
        indices[i] = stored.data ? accessor_index(&stored, place) : (uint32_t)place;
        if (indices[i] < primitive->stored_count) continue;
        gltf_fail(primitive->entry, "an index is %lu, but there are only %zu vertices",
                  (unsigned long)indices[i], primitive->stored_count);
        free(indices);
        return NULL;
    }
    return indices;
}

// Primitives often share one long array of vertices. Returns how many this one uses.
static size_t choose_vertices(Primitive *primitive, uint32_t *indices, size_t count) {
    uint32_t low = UINT32_MAX, high = 0;
    for (size_t i = 0; i < count; i++) {
        if (indices[i] < low) low = indices[i];
        if (indices[i] > high) high = indices[i];
    }
    size_t span = (size_t)high - low + 1, used = 0;
    uint32_t *ranks = gltf_allocate(primitive->gltf, span, sizeof *ranks);
    if (!ranks) return 0;
    for (size_t i = 0; i < count; i++) {
        used += !ranks[indices[i] - low];
        ranks[indices[i] - low] = 1;
    }
    if (low > 0 || used < span)
        primitive->chosen = gltf_allocate(primitive->gltf, used, sizeof low);
    for (uint32_t i = 0, rank = 0; primitive->chosen && i < span; i++) {
        if (!ranks[i]) continue;
        primitive->chosen[rank] = low + i;
        ranks[i] = rank++;
    }
    for (size_t i = 0; primitive->chosen && i < count; i++) indices[i] = ranks[indices[i] - low];
    free(ranks);
    primitive->gltf->bytes_spent -= (double)span * sizeof *ranks;
    return used;
}

static bool create_geometry(Primitive *primitive) {
    Gltf *gltf = primitive->gltf;
    size_t topology = entry_size(primitive->entry, "mode", TRIANGLES), count = 0;
    if (topology > TRIANGLE_FAN)
        return gltf_fail(primitive->entry, "%zu is no 'mode' that glTF has", topology);
    if (primitive->draco) topology = TRIANGLES;
    uint32_t *indices = read_indices(primitive, topology, &count);
    if (!indices) return false;
    size_t used = choose_vertices(primitive, indices, count);
    Geometry *geometry = &primitive->shape->geometry;
    if (gltf_spend(gltf, (double)used * sizeof(Vertex)))
        gltf_take(gltf, geometry_create(geometry, used, 0, gltf->err));
    geometry->mode = topology >= TRIANGLES ? MODE_TRIANGLES : topology ? MODE_LINES : MODE_POINTS;
    geometry->indices = indices;
    geometry->index_count = count;
    return !gltf->failed;
}

// Vertices

static void read_uvs(Primitive *primitive, const UvPlan *plan) {
    Geometry *geometry = &primitive->shape->geometry;
    Accessor first = find_numbered(primitive, "TEXCOORD", plan->first.set, 2);
    if (!first.data) first = find_numbered(primitive, "TEXCOORD", 0, 2);
    read_into(primitive, first, geometry->vertices->uv, sizeof(Vertex));
    for (size_t i = 0; first.data && i < geometry->vertex_count; i++) {
        geometry->vertices[i].uv[1] = 1 - geometry->vertices[i].uv[1];
        uv_mapping_apply(&plan->first, geometry->vertices[i].uv);
    }
    geometry->second_uvs =
        read_new(primitive, find_numbered(primitive, "TEXCOORD", plan->second_set, 2));
    for (size_t i = 0; geometry->second_uvs && i < geometry->vertex_count; i++)
        geometry->second_uvs[i][1] = 1 - geometry->second_uvs[i][1];
}

static void read_influences(Primitive *primitive) {
    Geometry *geometry = &primitive->shape->geometry;
    if (!entry_has(primitive->attributes, "JOINTS_0") ||
        !entry_has(primitive->attributes, "WEIGHTS_0"))
        return;
    for (int set = 0; set < INFLUENCE_SETS; set++)
        geometry->influences[set] =
            gltf_allocate(primitive->gltf, geometry->vertex_count, sizeof(Influences));
    bool all_kept = true;
    for (int set = 0;; set++) {
        Accessor joints = find_numbered(primitive, "JOINTS", set, 4);
        Accessor weights = find_numbered(primitive, "WEIGHTS", set, 4);
        if (!joints.data || !weights.data) break;
        joints.normalized = false;
        for (uint32_t i = 0; i < geometry->vertex_count; i++) {
            float joint[4], weight[4];
            const uint32_t *element = primitive->chosen ? &primitive->chosen[i] : &i;
            accessor_read(&joints, element, 1, joint, 0);
            accessor_read(&weights, element, 1, weight, 0);
            for (int j = 0; j < 4; j++) {
                uint16_t number =
                    joint[j] >= 0 && joint[j] < UINT16_MAX ? (uint16_t)joint[j] : UINT16_MAX;
                all_kept &= shape_add_influence(geometry->influences, i, number, weight[j]);
            }
        }
    }
    if (primitive->gltf->failed) return;
    shape_settle_influences(geometry->influences, geometry->vertex_count, 0);
    if (!all_kept) reading_warn_of_weak_joints(primitive->gltf->model);
}

static void read_targets(Primitive *primitive, size_t target_count) {
    const cJSON *targets = entry_array(primitive->entry, "targets"), *item;
    if (!cJSON_GetArraySize(targets)) return;
    ModelShape *shape = primitive->shape;
    MorphTarget *target = shape->targets =
        gltf_allocate(primitive->gltf, target_count, sizeof *target);
    if (!target) return;
    shape->target_count = target_count;
    cJSON_ArrayForEach(item, targets) {
        Entry entry = entry_with(primitive->entry, item);
        target->positions = read_new(primitive, find_attribute(primitive, entry, "POSITION", 3, 3));
        target->normals = read_new(primitive, find_attribute(primitive, entry, "NORMAL", 3, 3));
        if (shape->geometry.tangents)
            target->tangents =
                read_new(primitive, find_attribute(primitive, entry, "TANGENT", 3, 3));
        if (entry_has(entry, "COLOR_0") || entry_has(entry, "TEXCOORD_0") ||
            entry_has(entry, "TEXCOORD_1"))
            reading_warn(primitive->gltf->model,
                         "its morph targets change colours or uvs, which rainbox leaves out");
        target++;
    }
}

// The specification asks for flat ones, which may take a vertex for every corner.
static void add_normals(Primitive *primitive) {
    Gltf *gltf = primitive->gltf;
    Geometry *geometry = &primitive->shape->geometry;
    double corners = (double)geometry->index_count, vertices = (double)geometry->vertex_count;
    if (gltf->failed || geometry->mode != MODE_TRIANGLES) return;
    if (corners > limit_get(LIMIT_VERTICES)) {
        reading_warn(gltf->model,
                     "meshes[%zu] has no normals, and gets smooth ones, since flat ones might pass "
                     "--limit vertices",
                     primitive->entry.index);
        geometry_compute_normals(geometry);
    } else if (gltf_spend(gltf, (double)shape_bytes(primitive->shape) * (corners / vertices - 1))) {
        gltf_take(gltf, normals_flat(primitive->shape, gltf->err));
    }
}

static bool read_shape(Primitive *primitive, size_t target_count, size_t *material) {
    Gltf *gltf = primitive->gltf;
    Entry attributes = primitive->attributes;
    Accessor positions = find_attribute(primitive, attributes, "POSITION", 3, 3);
    primitive->stored_count = positions.count;
    if (!positions.count || !create_geometry(primitive)) return false;
    Geometry *geometry = &primitive->shape->geometry;
    Accessor normals = find_attribute(primitive, attributes, "NORMAL", 3, 3);
    Accessor colors = find_attribute(primitive, attributes, "COLOR_0", 3, 4);
    colors.normalized = true;
    read_into(primitive, positions, geometry->vertices->position, sizeof(Vertex));
    read_into(primitive, normals, geometry->vertices->normal, sizeof(Vertex));
    read_into(primitive, colors, geometry->vertices->color, sizeof(Vertex));
    Entry named = entry_follow(primitive->entry, "material", GLTF_MATERIALS);
    *material = named.json ? named.index : gltf->lists[GLTF_MATERIALS].count;
    if (!named.json && colors.data) gltf->model->materials[*material] = material_plain(true);
    read_uvs(primitive, &gltf->uv_plans[*material]);
    if (normals.data)
        geometry->tangents =
            read_new(primitive, find_attribute(primitive, attributes, "TANGENT", 4, 4));
    read_influences(primitive);
    read_targets(primitive, target_count);
    if (!normals.data) add_normals(primitive);
    return !gltf->failed;
}

bool gltf_read_primitive(Entry entry, size_t target_count, ModelShape *shape, size_t *material) {
    Entry draco = entry_extension(entry, "KHR_draco_mesh_compression");
    Primitive primitive = {.gltf = entry.gltf,
                           .entry = entry,
                           .attributes = entry_object(entry, "attributes"),
                           .draco_attributes = entry_object(draco, "attributes"),
                           .shape = shape};
    if (draco.json) {
        Bytes packed = gltf_view_bytes(entry_follow_required(draco, "bufferView", GLTF_VIEWS));
        if (packed.data) primitive.draco = draco_mesh_decode(packed.data, packed.size);
        if (!primitive.draco) return gltf_fail(entry, "its Draco data is damaged or cut short");
    }
    bool draws = read_shape(&primitive, target_count, material);
    draco_mesh_free(primitive.draco);
    free(primitive.chosen);
    if (!draws) shape_free(shape);
    return draws;
}
