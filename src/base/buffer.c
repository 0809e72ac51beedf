#include "base/buffer.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool grow(Buffer *buffer, size_t extra) {
    if (extra > SIZE_MAX / 4 - buffer->size) return false;
    size_t needed = buffer->size + extra + 1;
    size_t capacity = needed > 2 * buffer->capacity ? needed : 2 * buffer->capacity;
    char *data = realloc(buffer->data, capacity);
    if (!data) return false;
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void *buffer_extend(Buffer *buffer, size_t size) {
    if (buffer->failed || (size >= buffer->capacity - buffer->size && !grow(buffer, size))) {
        buffer->failed = true;
        return NULL;
    }
    char *room = buffer->data + buffer->size;
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
    return room;
}

void buffer_add(Buffer *buffer, const void *bytes, size_t size) {
    void *room = buffer_extend(buffer, size);
    if (room && size) memcpy(room, bytes, size);
}

void buffer_add_text(Buffer *buffer, const char *text) { buffer_add(buffer, text, strlen(text)); }

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, args);
    va_end(args);
    char *room = buffer_extend(buffer, size);
    if (!room) return;
    va_start(args, format);
    vsnprintf(room, size + 1, format, args);
    va_end(args);
}

void buffer_truncate(Buffer *buffer, size_t size) {
    if (size >= buffer->size) return;
    buffer->size = size;
    buffer->data[size] = '\0';
}

const char *buffer_text(const Buffer *buffer) { return buffer->data ? buffer->data : ""; }

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
