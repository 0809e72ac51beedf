// Finding equal vertices, in time that grows in step with their number.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

// One array of something that each vertex has.
typedef struct {
    const void *items; // may be NULL
    size_t size;       // of one, in bytes
} WeldStream;

// Vertices whose bytes are the same in every stream make a group.
typedef struct {
    uint32_t *group_of; // for each vertex; groups count from 0, in the order that they first appear
    uint32_t *firsts;   // for each group, its first vertex
    size_t group_count;
} Weld;

// If `used` is not NULL, the vertices that it marks false join no group.
bool weld_find(Weld *weld, const WeldStream *streams, size_t stream_count, size_t vertex_count,
               const bool *used, Error *err);
void weld_free(Weld *weld);
