// Allocation for small bookkeeping, which ends the program if it fails. Anything whose size a scene
// or a file decides uses malloc or a Buffer, and reports the failure.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

void *memory_zeroed(size_t count, size_t size);
char *memory_copy_text(const char *text);

// Returns `items` with room for at least `count + 1` of them. New room is zeroed.
void *memory_grow(void *items, size_t count, size_t *capacity, size_t item_size);
