// An array of short vectors, in one of the number types that glTF stores.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// OpenGL's numbers for them.
typedef enum {
    COMPONENT_I8 = 5120,
    COMPONENT_U8,
    COMPONENT_I16,
    COMPONENT_U16,
    COMPONENT_I32,
    COMPONENT_U32,
    COMPONENT_F32,
} Component;

typedef struct {
    const uint8_t *data; // little-endian, and perhaps not aligned
    size_t count, stride, width;
    Component component;
    bool normalized; // whole numbers stand for 0 to 1, or -1 to 1
} Accessor;

size_t component_size(size_t component); // 0 if there is no such type

// Reads `count` elements as floats, which go `stride` bytes apart. `chosen` lists the elements, or
// is NULL for the first ones.
void accessor_read(const Accessor *accessor, const uint32_t *chosen, size_t count, void *floats,
                   size_t stride);
uint32_t accessor_index(const Accessor *accessor, size_t element); // of an unsigned scalar
