#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void memory_keep_freed(void) {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 32 << 20); // the most it takes; setting the first fixes this one too
#endif
}

static void *checked(void *block) {
    if (block) return block;
    fputs("rainbox: out of memory\n", stderr);
    _Exit(1);
}

void *memory_zeroed(size_t count, size_t size) { return checked(calloc(count ? count : 1, size)); }

char *memory_copy_text(const char *text) { return checked(strdup(text)); }

void *memory_grow(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) return items;
    size_t wanted = 2 * count + 4;
    char *grown = checked(realloc(items, wanted * item_size));
    memset(grown + *capacity * item_size, 0, (wanted - *capacity) * item_size);
    *capacity = wanted;
    return grown;
}
