#include "media/model/reading.h"

#include "media/model/motion/place.h"
#include "media/model/normals.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WARNING_BYTES = 4096 };

void reading_warn(Model *model, const char *format, ...) {
    char line[512];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    for (char *at = line; *at; at++)
        if ((unsigned char)*at < ' ') *at = ' ';
    if (model->warnings.size >= MOST_WARNING_BYTES || strstr(buffer_text(&model->warnings), line))
        return;
    buffer_format(&model->warnings, "%s\n", line);
    if (model->warnings.size >= MOST_WARNING_BYTES)
        buffer_add_text(&model->warnings, "any further warnings are left out\n");
}

void reading_warn_of_weak_joints(Model *model) {
    reading_warn(model, "some vertices have more than %d joints, and keep only the strongest",
                 4 * INFLUENCE_SETS);
}

void reading_set_name(char name[MODEL_NAME_SIZE], const char *text) {
    size_t size = 0;
    while (text[size] && size < MODEL_NAME_SIZE - 1) size++;
    while (size && (text[size] & 0xC0) == 0x80) size--;
    memcpy(name, text, size);
    name[size] = '\0';
}

static void mark_moving_nodes(ModelRig *rig) {
    for (size_t i = 0; i < rig->node_count; i++) rig->nodes[i].moves = false;
    for (const ModelClip *clip = rig->clips; rig->clips && clip < rig->clips + rig->clip_count;
         clip++)
        for (size_t i = 0; i < clip->channel_count; i++)
            if (clip->channels[i].kind != CHANNEL_WEIGHTS)
                rig->nodes[clip->channels[i].node].moves = true;
    for (size_t i = 0; i < rig->node_count; i++)
        if (rig->nodes[i].parent != MODEL_NONE)
            rig->nodes[i].moves |= rig->nodes[rig->nodes[i].parent].moves;
}

static bool can_move(const Model *model, const ModelPart *part) {
    return part->skin != MODEL_NONE || model->shapes[part->shape].target_count ||
           model->rig.nodes[part->node].moves;
}

static bool has_finite_positions(const Geometry *geometry) {
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        const float *position = geometry->vertices[i].position;
        if (!isfinite(position[0]) || !isfinite(position[1]) || !isfinite(position[2]))
            return false;
    }
    return true;
}

typedef struct {
    size_t last_part; // that shows it
    bool kept;
    int new_index;
} ShapeUse;

static bool place_parts(Model *model, const float (*nodes)[4][4], ShapeUse *uses, Error *err) {
    for (size_t i = 0; i < model->part_count; i++) {
        uses[model->parts[i].shape].last_part = i;
        uses[model->parts[i].shape].kept |= can_move(model, &model->parts[i]);
    }
    for (size_t i = 0; i < model->part_count; i++) {
        ModelPart *part = &model->parts[i];
        bool placed;
        if (uses[part->shape].kept || uses[part->shape].last_part != i) {
            placed = model_place_part(model, part, nodes, model->rig.weights, &part->geometry, err);
        } else {
            part->geometry = model->shapes[part->shape].geometry;
            model->shapes[part->shape].geometry = (Geometry){0};
            placed = place_geometry(model, part, nodes, model->rig.weights, &part->geometry, err);
        }
        if (!placed) return false;
        if (!has_finite_positions(&part->geometry))
            return error_set(err, "a vertex's position is not a finite number");
    }
    return true;
}

static bool keep_moving_shapes(Model *model, ShapeUse *uses, Error *err) {
    for (size_t i = 0; i < model->part_count; i++)
        if (!can_move(model, &model->parts[i])) model->parts[i].shape = MODEL_NONE;
    size_t kept = 0;
    for (size_t i = 0; i < model->shape_count; i++) {
        uses[i].new_index = (int)kept;
        if (uses[i].kept)
            model->shapes[kept++] = model->shapes[i];
        else
            shape_free(&model->shapes[i]);
    }
    model->shape_count = kept;
    for (ModelPart *part = model->parts; part < model->parts + model->part_count; part++)
        if (part->shape != MODEL_NONE) part->shape = uses[part->shape].new_index;
    for (size_t i = 0; i < kept; i++)
        if (!normals_mend(&model->shapes[i].geometry, err)) return false;
    return true;
}

// A material as the parts of one scale have it.
typedef struct {
    size_t original;
    float scale;
} Scaled;

static float mean_scale(const float matrix[4][4]) {
    ModelNode placed;
    rig_set_matrix(&placed, matrix);
    return (fabsf(placed.scale[0]) + placed.scale[1] + placed.scale[2]) / 3;
}

// A file gives thickness in its mesh's own space, so nodes of other scales get copies of a thick
// material. Once those run out, the first part in a material speaks for the rest.
static bool scale_thickness(Model *model, const float (*nodes)[4][4], Error *err) {
    enum { MOST_COPIES = 64 };
    size_t originals = model->material_count, copy_count = 0;
    Scaled copies[MOST_COPIES];
    float *first_scales = calloc(originals, sizeof *first_scales);
    ModelMaterial *materials =
        realloc(model->materials, (originals + MOST_COPIES) * sizeof *materials);
    if (materials) model->materials = materials;
    if (!first_scales || !materials) {
        free(first_scales);
        return error_set(err, "out of memory");
    }
    for (ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        size_t original = part->material, at = 0;
        float *thickness = materials[original].factors[FACTOR_THICKNESS].values;
        float scale = *thickness > 0 ? mean_scale(nodes[part->node]) : 0;
        if (!(scale > 0)) continue;
        if (first_scales[original] == 0) {
            first_scales[original] = scale;
            *thickness *= scale;
        }
        if (fabsf(scale - first_scales[original]) < 0.01f * scale) continue;
        while (at < copy_count &&
               (copies[at].original != original || fabsf(copies[at].scale - scale) > 0.01f * scale))
            at++;
        if (at == MOST_COPIES) continue;
        if (at == copy_count) {
            copies[copy_count++] = (Scaled){original, scale};
            ModelMaterial *copy = &materials[model->material_count++];
            *copy = materials[original];
            copy->factors[FACTOR_THICKNESS].values[0] *= scale / first_scales[original];
        }
        part->material = originals + at;
    }
    free(first_scales);
    return true;
}

bool reading_finish(Model *model, Error *err) {
    if (!model->part_count) return error_set(err, "it holds nothing to draw");
    if (!reading_check(model, err)) return false;
    mark_moving_nodes(&model->rig);
    float(*nodes)[4][4] = rig_rest_matrices(&model->rig);
    ShapeUse *uses = calloc(model->shape_count, sizeof *uses);
    bool good = nodes && uses
                    ? place_parts(model, nodes, uses, err) &&
                          keep_moving_shapes(model, uses, err) && scale_thickness(model, nodes, err)
                    : error_set(err, "out of memory");
    free(nodes);
    free(uses);
    return good;
}
