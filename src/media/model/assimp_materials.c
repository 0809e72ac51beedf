// From assimp's lists of material properties to glTF's metallic-roughness terms.
#include "media/model/assimp.h"

#include "base/memory.h"

#include <assimp/GltfMaterial.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct aiMaterial Material;

enum { GLTF_NEAREST = 9728 };
static const float PLAIN_GREY = 0.8f, PLAIN_ROUGHNESS = 0.6f;

// Where importers put each map, in order of preference.
static const enum aiTextureType MAP_TYPES[MAP_COUNT][2] = {
    [MAP_COLOR] = {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE},
    [MAP_METALLIC_ROUGHNESS] = {aiTextureType_UNKNOWN, aiTextureType_METALNESS},
    [MAP_EMISSIVE] = {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR},
    [MAP_NORMAL] = {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA},
    [MAP_OCCLUSION] = {aiTextureType_LIGHTMAP, aiTextureType_AMBIENT_OCCLUSION},
};

// Leaves `values` alone if the property is missing.
static bool get_floats(const Material *material, const char *key, unsigned type, unsigned index,
                       float *values, unsigned count) {
    return assimp.material_floats(material, key, type, index, values, &count) == aiReturn_SUCCESS;
}

static int get_integer(const Material *material, const char *key, unsigned type, unsigned index) {
    int value = 0;
    assimp.material_integers(material, key, type, index, &value, &(unsigned){1});
    return value;
}

static struct aiString get_text(const Material *material, const char *key, unsigned type,
                                unsigned index) {
    struct aiString text = {0};
    assimp.material_string(material, key, type, index, &text);
    return text;
}

static enum aiTextureType map_type(const Material *material, MapKind kind) {
    for (size_t i = 0; i < COUNT_OF(MAP_TYPES[kind]); i++)
        if (get_text(material, AI_MATKEY_TEXTURE(MAP_TYPES[kind][i], 0)).length)
            return MAP_TYPES[kind][i];
    return aiTextureType_NONE;
}

UvMapping assimp_uv_mapping(const Material *material) {
    enum aiTextureType type = aiTextureType_NONE;
    for (int kind = 0; kind < MAP_COUNT && !type; kind++) type = map_type(material, kind);
    float placing[5] = {0, 0, 1, 1, 0}; // as in aiUVTransform
    get_floats(material, AI_MATKEY_UVTRANSFORM(type, 0), placing, COUNT_OF(placing));
    float x = placing[2], y = placing[3], c = cosf(placing[4]), s = -sinf(placing[4]);
    // glTF turns about the top left corner. assimp shifts the offset for a turn about the middle,
    // so that shift is taken back.
    float u = placing[0] - x * (s - c + 1) / 2 + s * y;
    float v = placing[1] - y * (s + c - 1) / 2 + y - c * y;
    int set = get_integer(material, AI_MATKEY_UVWSRC(type, 0));
    return (UvMapping){set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? set : 0,
                       {{c * x, -s * y, u}, {s * x, c * y, v}}};
}

static const char *last_name(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    return path;
}

// glTF names an embedded picture "*0", and FBX by the file that it once was.
static int find_embedded(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        bool numbered = name[0] == '*' && strtoul(name + 1, NULL, 10) == i;
        if (numbered ||
            strcmp(last_name(scene->mTextures[i]->mFilename.data), last_name(name)) == 0)
            return (int)i + 1;
    }
    return 0;
}

static void read_map(const struct aiScene *scene, const Material *material, MapKind kind,
                     ModelMap *map) {
    enum aiTextureType type = map_type(material, kind);
    if (!type) return;
    struct aiString file = get_text(material, AI_MATKEY_TEXTURE(type, 0));
    snprintf(map->file, sizeof map->file, "%s", file.data);
    map->embedded = find_embedded(scene, map->file);
    int u = get_integer(material, AI_MATKEY_MAPPINGMODE_U(type, 0));
    int v = get_integer(material, AI_MATKEY_MAPPINGMODE_V(type, 0));
    map->clamp = u == aiTextureMapMode_Clamp && v == aiTextureMapMode_Clamp;
    map->mirror = u == aiTextureMapMode_Mirror || v == aiTextureMapMode_Mirror;
    map->nearest = get_integer(material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == GLTF_NEAREST;
}

static void read_gltf(const Material *material, ModelMaterial *out) {
    get_floats(material, AI_MATKEY_COLOR_DIFFUSE, out->color, 4);
    get_floats(material, AI_MATKEY_METALLIC_FACTOR, &out->metallic, 1);
    get_floats(material, AI_MATKEY_ROUGHNESS_FACTOR, &out->roughness, 1);
    float glossiness;
    if (get_floats(material, AI_MATKEY_GLOSSINESS_FACTOR, &glossiness, 1)) { // the older workflow
        out->metallic = 0;
        out->roughness = 1 - glossiness;
    }
    get_floats(material, AI_MATKEY_GLTF_ALPHACUTOFF, &out->alpha_cutoff, 1);
    get_floats(material, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), &out->normal_scale,
               1);
    get_floats(material, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0),
               &out->occlusion_strength, 1);
    struct aiString mode = get_text(material, AI_MATKEY_GLTF_ALPHAMODE);
    if (strcmp(mode.data, "MASK") == 0) out->alpha = ALPHA_MASK;
    if (strcmp(mode.data, "BLEND") == 0) out->alpha = ALPHA_BLEND;
    out->double_sided = get_integer(material, AI_MATKEY_TWOSIDED) != 0;
}

// OBJ and FBX, whose colour map replaces the colour rather than tinting it.
static void read_phong(const Material *material, ModelMaterial *out) {
    if (out->maps[MAP_COLOR].file[0])
        out->color[0] = out->color[1] = out->color[2] = 1;
    else
        get_floats(material, AI_MATKEY_COLOR_DIFFUSE, out->color, 3);
    if (out->maps[MAP_EMISSIVE].file[0]) out->emissive[0] = out->emissive[1] = out->emissive[2] = 1;
    out->maps[MAP_METALLIC_ROUGHNESS] = (ModelMap){0}; // theirs are not packed as glTF's are
    float exponent = 0, roughness = 0, opacity = 1;
    get_floats(material, AI_MATKEY_SHININESS, &exponent, 1);
    get_floats(material, AI_MATKEY_ROUGHNESS_FACTOR, &roughness, 1);
    get_floats(material, AI_MATKEY_METALLIC_FACTOR, &out->metallic, 1);
    // A Phong lobe is as wide as a Beckmann lobe of alpha^2 = 2 / (n + 2); alpha is roughness^2.
    if (exponent > 0) out->roughness = powf(2 / (exponent + 2), 0.25f);
    if (roughness > 0 && roughness < 1) out->roughness = roughness;
    if (get_text(material, AI_MATKEY_TEXTURE(aiTextureType_OPACITY, 0)).length)
        out->alpha = ALPHA_MASK;
    // Exporters disagree on which end is opaque, and nobody means a part to be invisible.
    get_floats(material, AI_MATKEY_OPACITY, &opacity, 1);
    if (opacity > 0 && opacity < 1) {
        out->color[3] = opacity;
        out->alpha = ALPHA_BLEND;
    }
}

static bool has_vertex_colors(const struct aiScene *scene, unsigned material) {
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mMaterialIndex == material && scene->mMeshes[i]->mColors[0])
            return true;
    return false;
}

static void read_material(const struct aiScene *scene, unsigned index, ModelFormat format,
                          ModelMaterial *out) {
    const Material *material = scene->mMaterials[index];
    float grey = has_vertex_colors(scene, index) ? 1 : PLAIN_GREY;
    *out = (ModelMaterial){.color = {grey, grey, grey, 1},
                           .roughness = PLAIN_ROUGHNESS,
                           .normal_scale = 1,
                           .occlusion_strength = 1,
                           .alpha_cutoff = 0.5f,
                           .double_sided = true};
    struct aiString name = get_text(material, AI_MATKEY_NAME);
    snprintf(out->name, sizeof out->name, "%.127s", name.data);
    for (int kind = 0; kind < MAP_COUNT; kind++) read_map(scene, material, kind, &out->maps[kind]);
    get_floats(material, AI_MATKEY_COLOR_EMISSIVE, out->emissive, 3);

    bool gltf = format == MODEL_GLTF || format == MODEL_GLB;
    // For meshes without a material, assimp's glTF importer adds one at the end: a dull metal.
    bool made_up = gltf ? index + 1 == scene->mNumMaterials && !name.length
                        : strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
    if (gltf && !made_up) read_gltf(material, out);
    if (!gltf && (out->maps[MAP_COLOR].file[0] || (!made_up && format != MODEL_PLY)))
        read_phong(material, out);
}

void assimp_take_materials(Model *model, const struct aiScene *scene, ModelFormat format) {
    model->material_count = scene->mNumMaterials;
    model->materials = memory_zeroed(model->material_count, sizeof *model->materials);
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        read_material(scene, i, format, &model->materials[i]);
    model->picture_count = scene->mNumTextures;
    model->pictures = memory_zeroed(model->picture_count, sizeof *model->pictures);
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        // With no height, the width is the size of an encoded file.
        if (!texture->mHeight && texture->pcData)
            model->pictures[i] = (Buffer){.data = (char *)texture->pcData, .size = texture->mWidth};
    }
}
