#include "media/model/weld.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

static const void *item(const WeldStream *stream, size_t vertex) {
    return (const char *)stream->items + vertex * stream->size;
}

static bool same(const WeldStream *streams, size_t count, size_t a, size_t b) {
    for (const WeldStream *stream = streams; stream < streams + count; stream++)
        if (stream->items && memcmp(item(stream, a), item(stream, b), stream->size) != 0)
            return false;
    return true;
}

bool weld_find(Weld *weld, const WeldStream *streams, size_t stream_count, size_t vertex_count,
               const bool *used, Error *err) {
    size_t slot_count = 1;
    while (slot_count <= vertex_count + vertex_count / 2) slot_count *= 2;
    uint32_t *slots = calloc(slot_count, sizeof *slots); // a vertex, counted from 1
    *weld = (Weld){calloc(vertex_count + 1, sizeof(uint32_t)),
                   calloc(vertex_count + 1, sizeof(uint32_t)), 0};
    bool good = slots && weld->group_of && weld->firsts;
    for (size_t vertex = 0; good && vertex < vertex_count; vertex++) {
        if (used && !used[vertex]) continue;
        uint64_t hash = 0;
        for (const WeldStream *stream = streams; stream < streams + stream_count; stream++)
            if (stream->items) hash = hash_bytes(hash, item(stream, vertex), stream->size);
        size_t at = (size_t)hash & (slot_count - 1);
        while (slots[at] && !same(streams, stream_count, slots[at] - 1, vertex))
            at = (at + 1) & (slot_count - 1);
        if (!slots[at]) {
            slots[at] = (uint32_t)vertex + 1;
            weld->group_of[vertex] = (uint32_t)weld->group_count;
            weld->firsts[weld->group_count++] = (uint32_t)vertex;
        }
        weld->group_of[vertex] = weld->group_of[slots[at] - 1];
    }
    free(slots);
    if (!good) weld_free(weld);
    return good || error_set(err, "out of memory");
}

void weld_free(Weld *weld) {
    free(weld->group_of);
    free(weld->firsts);
    *weld = (Weld){0};
}
