// A model's materials, in glTF's terms whatever the file's format. Colours are linear.
#pragma once

#include "media/model/motion/rig.h"

typedef enum {
    MAP_COLOR,
    MAP_METALLIC_ROUGHNESS,
    MAP_EMISSIVE,
    MAP_NORMAL,
    MAP_OCCLUSION,
    MAP_SPECULAR,
    MAP_SPECULAR_COLOR,
    MAP_GLOSSINESS,
    MAP_CLEARCOAT,
    MAP_CLEARCOAT_ROUGHNESS,
    MAP_CLEARCOAT_NORMAL,
    MAP_SHEEN_COLOR,
    MAP_SHEEN_ROUGHNESS,
    MAP_TRANSMISSION,
    MAP_THICKNESS,
    MAP_COUNT,
} MapKind;

// What only some materials have.
typedef enum {
    FACTOR_IOR,
    FACTOR_SPECULAR,
    FACTOR_SPECULAR_COLOR,
    FACTOR_CLEARCOAT,
    FACTOR_CLEARCOAT_ROUGHNESS,
    FACTOR_CLEARCOAT_NORMAL_SCALE,
    FACTOR_SHEEN_COLOR,
    FACTOR_SHEEN_ROUGHNESS,
    FACTOR_TRANSMISSION,
    FACTOR_THICKNESS,
    FACTOR_ATTENUATION_COLOR,
    FACTOR_ATTENUATION_DISTANCE,
    FACTOR_COUNT,
} FactorKind;

typedef enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } AlphaMode;
typedef enum { MAP_REPEAT, MAP_CLAMP, MAP_MIRROR } MapWrap;

// A map is read at `rows` times (u, v, 1), with v up. Sets count from 0.
typedef struct {
    int set;
    float rows[2][3];
} UvMapping;

typedef struct {
    size_t picture; // counts the model's pictures from 1; 0 if there is no such map
    MapWrap wraps[2];
    bool nearest;
    bool may_be_heights; // the file does not say whether this normal map is a bump map instead
    UvMapping uv;
} ModelMap;

typedef struct {
    int width; // 1 or 3; 0 if the material lacks it
    float values[3];
} ModelFactor;

typedef struct {
    char name[MODEL_NAME_SIZE];
    float color[4], emissive[3], metallic, roughness;
    float normal_scale, occlusion_strength, alpha_cutoff;
    AlphaMode alpha;
    bool double_sided, unlit, srgb_vertex_colors;
    ModelFactor factors[FACTOR_COUNT];
    ModelMap maps[MAP_COUNT];
} ModelMaterial;

extern const UvMapping UV_UNCHANGED;

// What a mesh gets if its file gives it no material.
ModelMaterial material_plain(bool vertex_colors);

// How a mesh's two sets of uvs come from its file's.
typedef struct {
    UvMapping first; // the first map's, so that any shader reads that map rightly
    int second_set;
} UvPlan;

// Makes the plan, and restates each map in terms of those two sets. Returns false if some map
// needed a third.
bool material_plan_uvs(ModelMaterial *material, UvPlan *plan);
void uv_mapping_apply(const UvMapping *mapping, float uv[2]);
bool uv_mapping_is_unchanged(const UvMapping *mapping);
