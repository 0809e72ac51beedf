#include "media/model/gltf/gltf_json.h"

#include "base/limits.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const LIST_NAMES[GLTF_LIST_COUNT] = {
    "accessors", "animations", "buffers", "bufferViews", "cameras", "images", "lights",
    "materials", "meshes",     "nodes",   "samplers",    "scenes",  "skins",  "textures"};

bool gltf_fail(Entry entry, const char *format, ...) {
    Gltf *gltf = entry.gltf;
    if (gltf->failed) return false;
    gltf->failed = true;
    va_list args;
    va_start(args, format);
    vsnprintf(gltf->err->message, sizeof gltf->err->message, format, args);
    va_end(args);
    if (entry.list == GLTF_LIST_COUNT) return false;
    return error_prefix(gltf->err, "%s[%zu]: ", LIST_NAMES[entry.list], entry.index);
}

bool gltf_take(Gltf *gltf, bool succeeded) {
    gltf->failed |= !succeeded;
    return !gltf->failed;
}

bool gltf_spend(Gltf *gltf, double bytes) {
    gltf->bytes_spent += bytes;
    return !gltf->failed && gltf_take(gltf, limit_check(LIMIT_GPU_MEMORY, gltf->bytes_spent,
                                                        "the model", gltf->err));
}

void *gltf_allocate(Gltf *gltf, size_t count, size_t size) {
    if (!gltf_spend(gltf, (double)count * (double)size)) return NULL;
    void *items = calloc(count ? count : 1, size ? size : 1);
    if (!items) gltf_take(gltf, error_set(gltf->err, "out of memory"));
    return items;
}

void gltf_index_lists(Entry root) {
    for (int list = 0; list < GLTF_LIST_COUNT; list++) {
        Entry owner = list == GLTF_LIGHTS ? entry_extension(root, "KHR_lights_punctual") : root;
        JsonIndex index = root.gltf->lists[list] = entry_index_array(owner, LIST_NAMES[list]);
        for (size_t i = 0; i < index.count; i++)
            if (!cJSON_IsObject(index.items[i]))
                gltf_fail(gltf_entry(root.gltf, list, i), "it must be an object");
    }
}

Entry gltf_entry(Gltf *gltf, GltfList list, size_t index) {
    return (Entry){gltf, gltf->lists[list].items[index], list, index};
}

Entry entry_with(Entry entry, const cJSON *json) {
    entry.json = json;
    return entry;
}

// Some programs write null for what they leave out.
static const cJSON *find(Entry entry, const char *key) {
    if (!cJSON_IsObject(entry.json)) return NULL;
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(entry.json, key);
    return cJSON_IsNull(value) ? NULL : value;
}

static const cJSON *find_typed(Entry entry, const char *key, int types, const char *what) {
    const cJSON *value = find(entry, key);
    if (!value || value->type & types) return value;
    gltf_fail(entry, "'%s' must be %s", key, what);
    return NULL;
}

bool entry_has(Entry entry, const char *key) { return find(entry, key) != NULL; }

Entry entry_object(Entry entry, const char *key) {
    return entry_with(entry, find_typed(entry, key, cJSON_Object, "an object"));
}

Entry entry_extension(Entry entry, const char *name) {
    return entry_object(entry_object(entry, "extensions"), name);
}

const cJSON *entry_array(Entry entry, const char *key) {
    return find_typed(entry, key, cJSON_Array, "an array");
}

JsonIndex entry_index_array(Entry entry, const char *key) {
    const cJSON *array = entry_array(entry, key), *item;
    size_t count = (size_t)cJSON_GetArraySize(array);
    JsonIndex index = {(const cJSON **)gltf_allocate(entry.gltf, count, sizeof(cJSON *)), 0};
    if (index.items) cJSON_ArrayForEach(item, array) index.items[index.count++] = item;
    return index;
}

bool entry_flag(Entry entry, const char *key) {
    return cJSON_IsTrue(find_typed(entry, key, cJSON_True | cJSON_False, "true or false"));
}

const char *entry_text(Entry entry, const char *key, const char *fallback) {
    const cJSON *value = find_typed(entry, key, cJSON_String, "a string");
    return value ? value->valuestring : fallback;
}

int entry_choice(Entry entry, const char *key, const char *const *choices) {
    const char *text = entry_text(entry, key, choices[0]);
    for (int i = 0; choices[i]; i++)
        if (strcmp(text, choices[i]) == 0) return i;
    gltf_fail(entry, "'%.60s' is no '%s' that glTF has", text, key);
    return 0;
}

static float as_number(Entry entry, const char *key, const cJSON *value) {
    if (!cJSON_IsNumber(value)) {
        gltf_fail(entry, "'%s' must be a number", key);
        return 0;
    }
    // Exporters write the largest double to mean "no end".
    return (float)fmin(fmax(value->valuedouble, -FLT_MAX), FLT_MAX);
}

float entry_number(Entry entry, const char *key, float fallback) {
    const cJSON *value = find(entry, key);
    return value ? as_number(entry, key, value) : fallback;
}

bool entry_numbers(Entry entry, const char *key, float *values, size_t count) {
    const cJSON *array = entry_array(entry, key), *item;
    if (!array) return false;
    if ((size_t)cJSON_GetArraySize(array) != count)
        return gltf_fail(entry, "'%s' must have %zu numbers", key, count);
    cJSON_ArrayForEach(item, array) *values++ = as_number(entry, key, item);
    return true;
}

// The specification lets a whole number be written as 4.0 or 4e0.
static size_t as_size(Entry entry, const char *key, const cJSON *value) {
    double number = cJSON_IsNumber(value) ? value->valuedouble : -1;
    if (number >= 0 && number <= UINT32_MAX && number == floor(number)) return (size_t)number;
    gltf_fail(entry, "'%s' must be a whole number from 0 to %lu", key, (unsigned long)UINT32_MAX);
    return 0;
}

size_t entry_size(Entry entry, const char *key, size_t fallback) {
    const cJSON *value = find(entry, key);
    return value ? as_size(entry, key, value) : fallback;
}

size_t entry_required_size(Entry entry, const char *key) {
    if (!entry_has(entry, key)) gltf_fail(entry, "it lacks '%s'", key);
    return entry_size(entry, key, 0);
}

Entry entry_follow_item(Entry entry, const char *key, const cJSON *item, GltfList list) {
    size_t index = item ? as_size(entry, key, item) : 0, count = entry.gltf->lists[list].count;
    if (item && index >= count)
        gltf_fail(entry, "'%s' names %s[%zu], but there are only %zu", key, LIST_NAMES[list], index,
                  count);
    if (!item || entry.gltf->failed) return entry_with(entry, NULL);
    return gltf_entry(entry.gltf, list, index);
}

Entry entry_follow(Entry entry, const char *key, GltfList list) {
    return entry_follow_item(entry, key, find(entry, key), list);
}

Entry entry_follow_required(Entry entry, const char *key, GltfList list) {
    if (!entry_has(entry, key)) gltf_fail(entry, "it lacks '%s'", key);
    return entry_follow(entry, key, list);
}
