// A growing run of bytes, always followed by a NUL so that it can serve as a string.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    char *data; // NULL until something is added
    size_t size, capacity;
    bool failed; // memory ran out; later additions do nothing, so check once at the end
} Buffer;

// Adds `size` unset bytes and returns them, or NULL if memory ran out.
void *buffer_extend(Buffer *buffer, size_t size);
void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_truncate(Buffer *buffer, size_t size);
const char *buffer_text(const Buffer *buffer); // never NULL
void buffer_free(Buffer *buffer);
