#include "media/model/material.h"

#include <math.h>
#include <string.h>

const UvMapping UV_UNCHANGED = {0, {{1, 0, 0}, {0, 1, 0}}};

ModelMaterial material_plain(bool vertex_colors) {
    float grey = vertex_colors ? 1 : 0.8f;
    return (ModelMaterial){.color = {grey, grey, grey, 1},
                           .roughness = 0.6f,
                           .normal_scale = 1,
                           .occlusion_strength = 1,
                           .alpha_cutoff = 0.5f,
                           .double_sided = true};
}

static bool same_mapping(const UvMapping *a, const UvMapping *b) {
    bool same = a->set == b->set;
    for (int i = 0; i < 6; i++) same &= a->rows[i / 3][i % 3] == b->rows[i / 3][i % 3];
    return same;
}

// Makes `mapping` start from what `first` gives, unless that has lost a dimension.
static bool rebase(UvMapping *mapping, const UvMapping *first) {
    const float(*f)[3] = first->rows;
    double determinant = (double)f[0][0] * f[1][1] - (double)f[0][1] * f[1][0];
    if (fabs(determinant) < 1e-12) return false;
    for (int i = 0; i < 2; i++) {
        float *row = mapping->rows[i];
        double u = ((double)row[0] * f[1][1] - (double)row[1] * f[1][0]) / determinant;
        double v = ((double)row[1] * f[0][0] - (double)row[0] * f[0][1]) / determinant;
        row[0] = (float)u;
        row[1] = (float)v;
        row[2] = (float)(row[2] - u * f[0][2] - v * f[1][2]);
    }
    mapping->set = 0;
    return true;
}

bool material_plan_uvs(ModelMaterial *material, UvPlan *plan) {
    *plan = (UvPlan){UV_UNCHANGED, MODEL_NONE};
    bool first = true, fits = true;
    for (ModelMap *map = material->maps; map < material->maps + MAP_COUNT; map++) {
        if (!map->picture) continue;
        if (first) plan->first = map->uv;
        first = false;
        if (same_mapping(&map->uv, &plan->first)) {
            map->uv = UV_UNCHANGED;
        } else if (map->uv.set != plan->first.set || !rebase(&map->uv, &plan->first)) {
            if (plan->second_set == MODEL_NONE) plan->second_set = map->uv.set;
            fits &= plan->second_set == map->uv.set;
            map->uv.set = 1;
        }
    }
    if (plan->second_set == MODEL_NONE) plan->second_set = plan->first.set ? 0 : 1;
    return fits;
}

void uv_mapping_apply(const UvMapping *mapping, float uv[2]) {
    float u = uv[0], v = uv[1];
    for (int i = 0; i < 2; i++)
        uv[i] = mapping->rows[i][0] * u + mapping->rows[i][1] * v + mapping->rows[i][2];
}

bool uv_mapping_is_unchanged(const UvMapping *mapping) {
    return same_mapping(mapping, &UV_UNCHANGED);
}
