// assimp, which is loaded only once a model is wanted: linking it would slow every start.
#pragma once

#include "media/model/model.h"
#include "media/model/model_format.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct {
    __typeof__(aiImportFileExWithProperties) *import;
    __typeof__(aiGetErrorString) *last_error;
    __typeof__(aiCreatePropertyStore) *create_properties;
    __typeof__(aiSetImportPropertyInteger) *set_integer;
    __typeof__(aiSetImportPropertyFloat) *set_float;
    __typeof__(aiGetMaterialFloatArray) *material_floats;
    __typeof__(aiGetMaterialIntegerArray) *material_integers;
    __typeof__(aiGetMaterialString) *material_string;
} Assimp;

extern Assimp assimp;
bool assimp_open(Error *err);

// These are for a child process: they may crash or hang on a bad file, and they free nothing.
bool assimp_import(Model *model, const char *name, ModelFormat format, const Buffer *contents,
                   const ModelFiles *files, Error *err);
bool assimp_take_parts(Model *model, const struct aiScene *scene, Error *err);
void assimp_take_materials(Model *model, const struct aiScene *scene, ModelFormat format);

// Meshes have one set of uvs, so a material's first map chooses the set and its placing for all.
typedef struct {
    int set;
    float rows[2][3]; // times (u, v, 1)
} UvMapping;
UvMapping assimp_uv_mapping(const struct aiMaterial *material);
