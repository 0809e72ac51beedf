// glTF's EXT_meshopt_compression, through meshoptimizer. That is loaded on first use, since it
// would bring the C++ runtime to every start.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef enum { MESHOPT_ATTRIBUTES, MESHOPT_TRIANGLES, MESHOPT_INDICES } MeshoptMode;
typedef enum {
    MESHOPT_UNFILTERED,
    MESHOPT_OCTAHEDRAL,
    MESHOPT_QUATERNION,
    MESHOPT_EXPONENTIAL,
} MeshoptFilter;

typedef struct {
    size_t count, stride;
    MeshoptMode mode;
    MeshoptFilter filter;
} MeshoptStream;

// `unpacked` has room for count * stride bytes.
bool meshopt_unpack(const MeshoptStream *stream, const uint8_t *packed, size_t size, void *unpacked,
                    Error *err);
