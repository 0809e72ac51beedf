// Models: glTF, GLB, OBJ, PLY, STL and FBX, as parts in one space, with their materials.
#pragma once

#include "base/buffer.h"
#include "media/model/geometry.h"
#include "os/child.h"

typedef enum {
    MAP_COLOR,
    MAP_METALLIC_ROUGHNESS,
    MAP_EMISSIVE,
    MAP_NORMAL,
    MAP_OCCLUSION,
    MAP_COUNT,
} MapKind;

typedef enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } AlphaMode;

typedef struct {
    char file[1024]; // as the model names it; empty if there is no such map
    int embedded;    // counts the model's pictures from 1; 0 for a file
    bool clamp, mirror, nearest;
} ModelMap;

// In glTF's terms; colours are linear.
typedef struct {
    char name[128];
    float color[4], emissive[3], metallic, roughness;
    float normal_scale, occlusion_strength, alpha_cutoff;
    AlphaMode alpha;
    bool double_sided;
    ModelMap maps[MAP_COUNT];
} ModelMaterial;

typedef struct {
    char name[128];
    size_t material;
    Geometry geometry; // triangles, lines or points, always with indices
} ModelPart;

typedef struct {
    ModelPart *parts; // at least one
    ModelMaterial *materials;
    Buffer *pictures; // the embedded ones, still encoded
    size_t part_count, material_count, picture_count;
} Model;

// Fetches a file that the model names. If it fails, the model goes on without the file if it can.
typedef struct {
    bool (*read)(void *data, const char *name, Buffer *contents, Error *err);
    void *data;
} ModelFiles;

// A program that loads models passes this to child_serve.
extern const ChildJob MODEL_JOB;

bool model_has_extension(const char *path); // of a format that we read

// Errors name the file. Nothing but `path` itself is opened, other than through `files`.
bool model_load(Model *model, const char *path, const ModelFiles *files, Error *err);
void model_free(Model *model);

// All the triangles as one geometry; if there are none, the lines, or else the points.
bool model_merge(const Model *model, Geometry *whole, Error *err);
