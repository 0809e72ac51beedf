// The glTF reader's view of its JSON. The first fault is kept, and each getter still returns
// something harmless after it, so a caller need test `failed` only before it relies on a value.
#pragma once

#include "media/model/model.h"

#include <cjson/cJSON.h>

// The arrays that a file refers to by index.
typedef enum {
    GLTF_ACCESSORS,
    GLTF_ANIMATIONS,
    GLTF_BUFFERS,
    GLTF_VIEWS,
    GLTF_CAMERAS,
    GLTF_IMAGES,
    GLTF_LIGHTS,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_LIST_COUNT,
} GltfList;

typedef struct {
    const cJSON **items;
    size_t count;
} JsonIndex;

typedef struct GltfData GltfData;

typedef struct {
    Model *model;
    const ModelFiles *files;
    Error *err;
    bool failed;
    double bytes_spent;
    JsonIndex lists[GLTF_LIST_COUNT];
    GltfData *data;
    UvPlan *uv_plans; // for each of the model's materials
    int *rig_nodes;   // for each of the file's nodes, the rig's
} Gltf;

// A value, which may be missing, and the entry of a list that holds it, for messages.
typedef struct {
    Gltf *gltf;
    const cJSON *json;
    GltfList list; // GLTF_LIST_COUNT for none
    size_t index;
} Entry;

bool gltf_fail(Entry entry, const char *format, ...) PRINTF_LIKE(2); // returns false
// Takes the outcome of a call that was given `gltf->err`. Returns whether all is still well.
bool gltf_take(Gltf *gltf, bool succeeded);
// A few bytes of JSON can ask for any amount of memory, so all that is asked for is added up.
bool gltf_spend(Gltf *gltf, double bytes);
void *gltf_allocate(Gltf *gltf, size_t count, size_t size); // zeroed; NULL once anything has failed

void gltf_index_lists(Entry root);
Entry gltf_entry(Gltf *gltf, GltfList list, size_t index);

Entry entry_with(Entry entry, const cJSON *json); // another value in the same place
bool entry_has(Entry entry, const char *key);
Entry entry_object(Entry entry, const char *key);
Entry entry_extension(Entry entry, const char *name);
const cJSON *entry_array(Entry entry, const char *key);    // NULL if it is missing
JsonIndex entry_index_array(Entry entry, const char *key); // free `items`
bool entry_flag(Entry entry, const char *key);
const char *entry_text(Entry entry, const char *key, const char *fallback);
// The position of the value among `choices`, which end with NULL. It is 0 if the key is missing.
int entry_choice(Entry entry, const char *key, const char *const *choices);
float entry_number(Entry entry, const char *key, float fallback);
// Leaves `values` alone if the key is missing.
bool entry_numbers(Entry entry, const char *key, float *values, size_t count);
size_t entry_size(Entry entry, const char *key, size_t fallback); // a whole number below 2^32
size_t entry_required_size(Entry entry, const char *key);
// The entry of `list` that a value names. Its `json` is NULL if the value is missing or wrong.
Entry entry_follow(Entry entry, const char *key, GltfList list);
Entry entry_follow_required(Entry entry, const char *key, GltfList list);
Entry entry_follow_item(Entry entry, const char *key, const cJSON *item, GltfList list);
