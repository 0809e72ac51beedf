// Unsigned numbers of up to 8 bytes, as files and packets store them. The caller checks the bounds.
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline uint64_t endian_read_big(const void *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) number = number << 8 | ((const uint8_t *)bytes)[i];
    return number;
}

static inline uint64_t endian_read_little(const void *bytes, size_t size) {
    uint64_t number = 0;
    while (size--) number = number << 8 | ((const uint8_t *)bytes)[size];
    return number;
}
