#include "media/model/gltf/gltf_data.h"

#include "base/text.h"
#include "media/model/gltf/meshopt.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Bytes bytes;
    void *owned;
} Block;

typedef struct {
    Accessor accessor;
    void *owned;
} Typed;

struct GltfData {
    Bytes binary_chunk;
    Block *buffers, *views;
    Typed *accessors;
};

void gltf_data_open(Gltf *gltf, Bytes binary_chunk) {
    GltfData *data = gltf->data = gltf_allocate(gltf, 1, sizeof *data);
    if (!data) return;
    data->binary_chunk = binary_chunk;
    data->buffers = gltf_allocate(gltf, gltf->lists[GLTF_BUFFERS].count, sizeof(Block));
    data->views = gltf_allocate(gltf, gltf->lists[GLTF_VIEWS].count, sizeof(Block));
    data->accessors = gltf_allocate(gltf, gltf->lists[GLTF_ACCESSORS].count, sizeof(Typed));
}

void gltf_data_close(Gltf *gltf) {
    GltfData *data = gltf->data;
    if (!data) return;
    for (size_t i = 0; data->buffers && i < gltf->lists[GLTF_BUFFERS].count; i++)
        free(data->buffers[i].owned);
    for (size_t i = 0; data->views && i < gltf->lists[GLTF_VIEWS].count; i++)
        free(data->views[i].owned);
    for (size_t i = 0; data->accessors && i < gltf->lists[GLTF_ACCESSORS].count; i++)
        free(data->accessors[i].owned);
    free(data->buffers);
    free(data->views);
    free(data->accessors);
    free(data);
}

static bool decode_base64(const char *text, Buffer *contents) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int8_t values[256];
    memset(values, -1, sizeof values);
    for (int i = 0; DIGITS[i]; i++) values[(uint8_t)DIGITS[i]] = (int8_t)i;
    char *to = buffer_extend(contents, strlen(text) / 4 * 3 + 3);
    uint32_t held = 0, bits = 0;
    for (; to && *text && *text != '='; text++) {
        if (values[(uint8_t)*text] < 0 && (uint8_t)*text <= ' ') continue;
        if (values[(uint8_t)*text] < 0) return false;
        held = held << 6 | (uint32_t)values[(uint8_t)*text];
        if ((bits += 6) >= 8) *to++ = (char)(held >> (bits -= 8));
    }
    if (to) buffer_truncate(contents, (size_t)(to - contents->data));
    return to != NULL;
}

bool gltf_decode_uri(Entry owner, const char *uri, Buffer *contents) {
    if (!text_starts_any_case(uri, "data:")) return false;
    static const char MARK[] = ";base64,";
    const char *mark = strstr(uri, MARK);
    if (!mark || !decode_base64(mark + strlen(MARK), contents))
        gltf_fail(owner, "its embedded data is not valid base64");
    return true;
}

static Bytes buffer_bytes(Entry buffer) {
    Gltf *gltf = buffer.gltf;
    if (!buffer.json) return (Bytes){0};
    Block *block = &gltf->data->buffers[buffer.index];
    if (block->bytes.data) return block->bytes;
    const char *uri = entry_text(buffer, "uri", NULL), *what = "its data";
    size_t size = entry_required_size(buffer, "byteLength");
    Bytes found = buffer.index == 0 ? gltf->data->binary_chunk : (Bytes){0};
    if (uri && !gltf->failed) {
        Buffer contents = {0};
        Error why;
        if (!gltf_decode_uri(buffer, uri, &contents)) {
            what = uri;
            if (!gltf->files->read(gltf->files->data, uri, &contents, &why))
                gltf_fail(buffer, "%s", why.message);
        }
        block->owned = contents.data;
        found = (Bytes){(const uint8_t *)buffer_text(&contents), contents.size};
        gltf_spend(gltf, (double)contents.size);
    }
    if (!found.data) gltf_fail(buffer, "it has no 'uri', and the file holds no data for it");
    if (found.size < size)
        gltf_fail(buffer, "%.200s is cut short, at %zu of %zu bytes", what, found.size, size);
    if (!gltf->failed) block->bytes = (Bytes){found.data, size};
    return block->bytes;
}

static Bytes slice(Entry owner, Bytes whole, size_t offset, unsigned long long size,
                   const char *of) {
    if (whole.data && offset + size > whole.size)
        gltf_fail(owner, "it reaches to byte %llu, but its %s has only %zu", offset + size, of,
                  whole.size);
    if (!whole.data || owner.gltf->failed) return (Bytes){0};
    return (Bytes){whole.data + offset, (size_t)size};
}

static Bytes stored_bytes(Entry view) {
    Bytes buffer = buffer_bytes(entry_follow_required(view, "buffer", GLTF_BUFFERS));
    return slice(view, buffer, entry_size(view, "byteOffset", 0),
                 entry_required_size(view, "byteLength"), "buffer");
}

static void decompress(Entry packing, Block *block) {
    static const char *const MODES[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const FILTERS[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    MeshoptStream stream = {.count = entry_required_size(packing, "count"),
                            .stride = entry_required_size(packing, "byteStride"),
                            .mode = entry_choice(packing, "mode", MODES),
                            .filter = entry_choice(packing, "filter", FILTERS)};
    Bytes packed = stored_bytes(packing);
    block->owned = gltf_allocate(packing.gltf, stream.count, stream.stride);
    if (!block->owned) return;
    Error why;
    if (meshopt_unpack(&stream, packed.data, packed.size, block->owned, &why))
        block->bytes = (Bytes){block->owned, stream.count * stream.stride};
    else
        gltf_fail(packing, "%s", why.message);
}

Bytes gltf_view_bytes(Entry view) {
    if (!view.json || view.gltf->failed) return (Bytes){0};
    Block *block = &view.gltf->data->views[view.index];
    if (block->bytes.data) return block->bytes;
    Entry packing = entry_extension(view, "EXT_meshopt_compression");
    if (packing.json)
        decompress(packing, block);
    else
        block->bytes = stored_bytes(view);
    return block->bytes;
}

// Points an accessor, whose count and types are set, at the view that `owner` names.
static bool find_elements(Entry owner, Accessor *accessor) {
    Entry view = entry_follow_required(owner, "bufferView", GLTF_VIEWS);
    size_t size = accessor->width * component_size(accessor->component);
    accessor->stride = entry_size(view, "byteStride", 0);
    if (!accessor->stride) accessor->stride = size;
    if (accessor->stride < size || accessor->stride > 252)
        gltf_fail(owner, "its elements of %zu bytes cannot lie %zu apart", size, accessor->stride);
    uint64_t span = accessor->count ? (uint64_t)(accessor->count - 1) * accessor->stride + size : 0;
    size_t offset = entry_size(owner, "byteOffset", 0);
    accessor->data = slice(owner, gltf_view_bytes(view), offset, span, "buffer view").data;
    return accessor->data != NULL;
}

static Component read_component(Entry entry) {
    size_t component = entry_required_size(entry, "componentType");
    if (component_size(component)) return (Component)component;
    gltf_fail(entry, "%zu is no 'componentType' that glTF has", component);
    return COMPONENT_U8;
}

static void apply_sparse(Entry sparse, const Accessor *accessor, uint8_t *dense) {
    Entry where = entry_object(sparse, "indices");
    Accessor values = *accessor;
    values.count = entry_required_size(sparse, "count");
    Accessor indices = {.count = values.count, .width = 1, .component = read_component(where)};
    if (!find_elements(where, &indices) || !find_elements(entry_object(sparse, "values"), &values))
        return;
    for (size_t i = 0; i < indices.count; i++) {
        size_t index = accessor_index(&indices, i);
        if (index >= accessor->count) {
            gltf_fail(sparse, "a sparse index is %zu, but it has only %zu elements", index,
                      accessor->count);
            return;
        }
        memcpy(dense + index * accessor->stride, values.data + i * values.stride, accessor->stride);
    }
}

static void read_accessor(Entry entry, Typed *typed) {
    // MAT2 and MAT3, whose columns are padded, are for no use that the specification has.
    static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                        "MAT2",   "MAT3", "MAT4", NULL};
    static const size_t WIDTHS[] = {1, 2, 3, 4, 4, 9, 16};
    if (!entry_has(entry, "type")) gltf_fail(entry, "it lacks 'type'");
    Accessor accessor = {.count = entry_required_size(entry, "count"),
                         .width = WIDTHS[entry_choice(entry, "type", TYPES)],
                         .component = read_component(entry),
                         .normalized = entry_flag(entry, "normalized")};
    Entry sparse = entry_object(entry, "sparse");
    if (entry_has(entry, "bufferView") && !find_elements(entry, &accessor)) return;
    if (!accessor.data || sparse.json) {
        size_t size = accessor.width * component_size(accessor.component);
        uint8_t *dense = typed->owned = gltf_allocate(entry.gltf, accessor.count, size);
        if (!dense) return;
        for (size_t i = 0; accessor.data && i < accessor.count; i++)
            memcpy(dense + i * size, accessor.data + i * accessor.stride, size);
        accessor.data = dense;
        accessor.stride = size;
        if (sparse.json) apply_sparse(sparse, &accessor, dense);
    }
    typed->accessor = accessor;
}

const Accessor *gltf_accessor(Entry owner, const char *key, size_t least, size_t most) {
    Entry entry = entry_follow(owner, key, GLTF_ACCESSORS);
    if (!entry.json) return NULL;
    Typed *typed = &owner.gltf->data->accessors[entry.index];
    if (!typed->accessor.data) read_accessor(entry, typed);
    if (typed->accessor.width < least || typed->accessor.width > most)
        gltf_fail(owner, "'%s' needs elements of %zu numbers, but accessors[%zu] has %zu", key,
                  most, entry.index, typed->accessor.width);
    return owner.gltf->failed ? NULL : &typed->accessor;
}
