#include "api/data/open_passes.h"

#include "base/memory.h"

#include <stdlib.h>

Pass *open_passes_add(OpenPasses *passes, const Pass *pass) {
    passes->items = memory_grow(passes->items, passes->count, &passes->capacity, sizeof *pass);
    Pass *opened = &passes->items[passes->count++];
    *opened = *pass;
    pass_open(opened);
    return opened;
}

void open_passes_close(OpenPasses *passes) {
    for (size_t i = 0; i < passes->count; i++) pass_close(&passes->items[i]);
    passes->count = 0;
    passes->callback++;
}

void open_passes_free(OpenPasses *passes) {
    open_passes_close(passes);
    free(passes->items);
}
