#include "media/model/gltf/meshopt.h"

#include "base/memory.h"
#include "os/library.h"

#include <meshoptimizer.h>

static struct {
    __typeof__(meshopt_decodeVertexBuffer) *decoders[MESHOPT_INDICES + 1];
    __typeof__(meshopt_decodeFilterOct) *filters[MESHOPT_EXPONENTIAL + 1];
} meshopt;

static bool meshopt_open(Error *err) {
    if (meshopt.decoders[MESHOPT_ATTRIBUTES]) return true;
    const LibraryFunction functions[] = {
        {"meshopt_decodeVertexBuffer", &meshopt.decoders[MESHOPT_ATTRIBUTES]},
        {"meshopt_decodeIndexBuffer", &meshopt.decoders[MESHOPT_TRIANGLES]},
        {"meshopt_decodeIndexSequence", &meshopt.decoders[MESHOPT_INDICES]},
        {"meshopt_decodeFilterOct", &meshopt.filters[MESHOPT_OCTAHEDRAL]},
        {"meshopt_decodeFilterQuat", &meshopt.filters[MESHOPT_QUATERNION]},
        {"meshopt_decodeFilterExp", &meshopt.filters[MESHOPT_EXPONENTIAL]},
    };
    return library_load(MESHOPT_LIBRARY, functions, COUNT_OF(functions), err) ||
           error_prefix(err, "EXT_meshopt_compression needs the meshoptimizer library: ");
}

// The extension's rules, which the library asserts instead of checking.
static bool is_allowed(const MeshoptStream *stream) {
    size_t stride = stream->stride;
    if (stream->mode != MESHOPT_ATTRIBUTES)
        return (stride == 2 || stride == 4) && stream->filter == MESHOPT_UNFILTERED &&
               (stream->mode == MESHOPT_INDICES || stream->count % 3 == 0);
    if (stream->filter == MESHOPT_OCTAHEDRAL) return stride == 4 || stride == 8;
    if (stream->filter == MESHOPT_QUATERNION) return stride == 8;
    return stride > 0 && stride % 4 == 0 && stride <= 256;
}

bool meshopt_unpack(const MeshoptStream *stream, const uint8_t *packed, size_t size, void *unpacked,
                    Error *err) {
    enum { UNKNOWN_VERSION = -1 };
    if (!is_allowed(stream))
        return error_set(err, "EXT_meshopt_compression allows no such stride, count and filter");
    if (!meshopt_open(err)) return false;
    int fault =
        meshopt.decoders[stream->mode](unpacked, stream->count, stream->stride, packed, size);
    if (fault == UNKNOWN_VERSION)
        return error_set(err, "its meshopt data is damaged, or of a version that is too new");
    if (fault) return error_set(err, "its meshopt data is damaged or cut short");
    if (stream->filter) meshopt.filters[stream->filter](unpacked, stream->count, stream->stride);
    return true;
}
