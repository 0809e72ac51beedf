// A glTF's binary data: its buffers, the views into them, and the accessors that give them types.
// Each is read when it is first wanted, and checked against the one below it.
#pragma once

#include "media/model/gltf/accessor.h"
#include "media/model/gltf/gltf_json.h"

typedef struct {
    const uint8_t *data; // NULL on failure
    size_t size;
} Bytes;

void gltf_data_open(Gltf *gltf, Bytes binary_chunk);
void gltf_data_close(Gltf *gltf);

Bytes gltf_view_bytes(Entry view);
// Returns false, and leaves `contents` alone, if `uri` names a file instead of holding its data.
bool gltf_decode_uri(Entry owner, const char *uri, Buffer *contents);

// The accessor that `key` names, if its elements have `least` to `most` components. NULL if the key
// is missing, or on failure.
const Accessor *gltf_accessor(Entry owner, const char *key, size_t least, size_t most);
