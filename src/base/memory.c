#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *block) {
    if (block) return block;
    fputs("rainbox: out of memory\n", stderr);
    _Exit(1);
}

void *memory_zeroed(size_t count, size_t size) { return checked(calloc(count ? count : 1, size)); }

char *memory_copy_text(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(checked(malloc(size)), text, size);
}

void *memory_grow(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity) return items;
    size_t wanted = 2 * count + 4;
    char *grown = checked(realloc(items, wanted * item_size));
    memset(grown + *capacity * item_size, 0, (wanted - *capacity) * item_size);
    *capacity = wanted;
    return grown;
}
