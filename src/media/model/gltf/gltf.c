// The container, and what a file asks of its reader.
#include "media/model/gltf/gltf.h"

#include "base/endian.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "media/model/gltf/gltf_data.h"
#include "media/model/gltf/gltf_parts.h"
#include "media/model/reading.h"

#include <stdlib.h>
#include <string.h>

static const char CUT_SHORT[] = "the file is cut short", DRACO[] = "KHR_draco_mesh_compression";

static const char *const EXTENSIONS[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    DRACO,
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    NULL,
};

// For those whose names do not say what to change.
static const char *explain(const char *extension) {
    if (strcmp(extension, "KHR_texture_basisu") == 0) return " (KTX2 textures)";
    if (strcmp(extension, "KHR_animation_pointer") == 0) return " (animated materials and lamps)";
    if (strcmp(extension, "KHR_meshopt_compression") == 0) return " (the successor of EXT_)";
    return "";
}

static size_t word_at(Bytes bytes, size_t offset) {
    return (size_t)endian_read_little(bytes.data + offset, 4);
}

static bool split_glb(Bytes file, Bytes *json, Bytes *binary, Error *err) {
    enum { HEADER = 12, CHUNK_HEADER = 8 };
    size_t size = word_at(file, 8);
    if (size > file.size)
        return error_set(err, "%s, at %zu of %zu bytes", CUT_SHORT, file.size, size);
    if (word_at(file, 4) != 2) return error_set(err, "it is GLB of version %zu", word_at(file, 4));
    *json = (Bytes){0};
    for (size_t at = HEADER; size >= CHUNK_HEADER && at <= size - CHUNK_HEADER;) {
        Bytes chunk = {file.data + at + CHUNK_HEADER, word_at(file, at)};
        if (chunk.size > size - at - CHUNK_HEADER) return error_set(err, CUT_SHORT);
        if (!json->data && memcmp(file.data + at + 4, "JSON", 4) == 0) *json = chunk;
        if (!binary->data && memcmp(file.data + at + 4, "BIN", 4) == 0) *binary = chunk;
        at += CHUNK_HEADER + chunk.size;
    }
    return json->data || error_set(err, "it is a GLB file without JSON");
}

static bool has_open_brackets(Bytes json) {
    ptrdiff_t depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < json.size; i++) {
        uint8_t c = json.data[i];
        if (c == '\\') i++;
        if (c == '\n' && quoted) return false; // a lost quotation mark instead
        if (c == '"') quoted = !quoted;
        if (!quoted) depth += (c == '{' || c == '[') - (c == '}' || c == ']');
    }
    return depth > 0;
}

static cJSON *parse(Bytes json, Error *err) {
    const char *text = (const char *)json.data, *end = NULL;
    size_t start = json.size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (start < json.size && json.data[start] <= ' ') start++;
    if (json.size >= 2 &&
        (!memcmp(text, "\xFF\xFE", 2) || !memcmp(text, "\xFE\xFF", 2) || !text[1] || !text[0])) {
        error_set(err, "it is saved as UTF-16, or is not a glTF file; save it as UTF-8");
        return NULL;
    }
    if (start == json.size || text[start] != '{') {
        error_set(err, "it is not a glTF file");
        return NULL;
    }
    cJSON *root = cJSON_ParseWithLengthOpts(text + start, json.size - start, &end, false);
    if (root) return root;
    size_t line = 1;
    for (const char *at = text; end && at < end; at++) line += *at == '\n';
    if (has_open_brackets(json))
        error_set(err, "line %zu: %s, or lacks a closing bracket", line, CUT_SHORT);
    else
        error_set(err, "line %zu: it is not valid JSON", line);
    return NULL;
}

static bool is_version_1(Entry root) {
    const cJSON *version = cJSON_GetObjectItem(cJSON_GetObjectItem(root.json, "asset"), "version");
    return cJSON_IsString(version) ? version->valuestring[0] == '1'
                                   : cJSON_IsObject(cJSON_GetObjectItem(root.json, "meshes"));
}

static void check_version(Entry root) {
    Entry asset = entry_object(root, "asset");
    const char *version = entry_text(asset, "version", NULL);
    const char *least = entry_text(asset, "minVersion", "2.0");
    if (!version)
        gltf_fail(root, "it is not a glTF file, since it lacks 'asset.version'");
    else if (strtol(version, NULL, 10) != 2 || strcmp(least, "2.0") != 0)
        gltf_fail(root, "it needs glTF %.20s; rainbox reads 2.0",
                  strcmp(least, "2.0") ? least : version);
}

static void check_extensions(Entry root) {
    const cJSON *required = entry_array(root, "extensionsRequired");
    const cJSON *used = entry_array(root, "extensionsUsed"), *item;
    Buffer lacking = {0};
    cJSON_ArrayForEach(item, required) {
        const char *name = cJSON_GetStringValue(item);
        if (name && suggest_index(name, EXTENSIONS) < 0)
            buffer_format(&lacking, "%s%.80s%s", lacking.size ? " and " : "", name, explain(name));
    }
    if (lacking.size) gltf_fail(root, "it requires %s, which rainbox lacks", lacking.data);
    buffer_free(&lacking);
    cJSON_ArrayForEach(item, used) {
        const char *name = cJSON_GetStringValue(item);
        if (name && suggest_index(name, EXTENSIONS) < 0)
            reading_warn(root.gltf->model, "it uses %.80s%s, which rainbox lacks and leaves out",
                         name, explain(name));
    }
}

static bool holds_draco(Gltf *gltf) {
    for (size_t i = 0; i < gltf->lists[GLTF_MESHES].count; i++) {
        Entry mesh = gltf_entry(gltf, GLTF_MESHES, i);
        const cJSON *primitives = entry_array(mesh, "primitives"), *primitive;
        cJSON_ArrayForEach(primitive, primitives) {
            if (entry_extension(entry_with(mesh, primitive), DRACO).json) return true;
        }
    }
    return false;
}

static GltfOutcome read_root(Entry root, Bytes binary, bool with_draco) {
    Gltf *gltf = root.gltf;
    if (is_version_1(root)) return GLTF_VERSION_1;
    check_version(root);
    check_extensions(root);
    gltf_index_lists(root);
    if (!gltf->failed && !with_draco && holds_draco(gltf)) return GLTF_HOLDS_DRACO;
    gltf_data_open(gltf, binary);
    if (!gltf->failed) gltf_read_materials(gltf);
    if (!gltf->failed) gltf_read_scene(root);
    if (!gltf->failed) gltf_read_clips(gltf);
    return gltf->failed ? GLTF_FAILED : GLTF_READ;
}

GltfOutcome gltf_read(Model *model, const Buffer *file, const ModelFiles *files, bool with_draco,
                      Error *err) {
    Bytes json = {(const uint8_t *)buffer_text(file), file->size}, binary = {0};
    if (file->size && memcmp(file->data, "glTF", file->size < 4 ? file->size : 4) == 0) {
        if (file->size < 12) return error_set(err, CUT_SHORT), GLTF_FAILED;
        if (word_at(json, 4) == 1 && word_at(json, 8) <= json.size) return GLTF_VERSION_1;
        if (!split_glb(json, &json, &binary, err)) return GLTF_FAILED;
    }
    cJSON *root = parse(json, err);
    if (!root) return GLTF_FAILED;
    Gltf gltf = {.model = model, .files = files, .err = err};
    GltfOutcome outcome = read_root((Entry){&gltf, root, GLTF_LIST_COUNT, 0}, binary, with_draco);
    gltf_data_close(&gltf);
    for (int list = 0; list < GLTF_LIST_COUNT; list++) free((void *)gltf.lists[list].items);
    free(gltf.uv_plans);
    free(gltf.rig_nodes);
    cJSON_Delete(root);
    return outcome;
}
