// glTF 2.0, as text or as GLB.
#pragma once

#include "media/model/model.h"

typedef enum {
    GLTF_FAILED,
    GLTF_READ,        // as reading.h describes
    GLTF_HOLDS_DRACO, // nothing was read, since `with_draco` was false
    GLTF_VERSION_1,   // nothing was read
} GltfOutcome;

// Draco's decoder is not ours, and a damaged file can crash it. Free the model on failure too.
GltfOutcome gltf_read(Model *model, const Buffer *file, const ModelFiles *files, bool with_draco,
                      Error *err);
