#include "media/model/gltf/accessor.h"

#include <string.h>

size_t component_size(size_t component) {
    if (component < COMPONENT_I8 || component > COMPONENT_F32) return 0;
    return component <= COMPONENT_U8 ? 1 : component <= COMPONENT_U16 ? 2 : 4;
}

static uint32_t unsigned_at(const uint8_t *at, size_t size) {
    if (size == 1) return at[0];
    uint32_t low = at[0] | (uint32_t)at[1] << 8;
    return size == 2 ? low : low | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static void read_whole_numbers(const Accessor *accessor, const uint8_t *from, float *to) {
    size_t size = component_size(accessor->component);
    bool is_signed = (accessor->component - COMPONENT_I8) % 2 == 0;
    double range = (double)((uint64_t)1 << 8 * size), most = (is_signed ? range / 2 : range) - 1;
    for (size_t i = 0; i < accessor->width; i++) {
        double value = unsigned_at(from + i * size, size);
        if (value > most) value -= range;
        if (accessor->normalized) value = value < -most ? -1 : value / most;
        to[i] = (float)value;
    }
}

void accessor_read(const Accessor *accessor, const uint32_t *chosen, size_t count, void *floats,
                   size_t stride) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t *from = accessor->data + (chosen ? chosen[i] : i) * accessor->stride;
        void *to = (char *)floats + i * stride;
        if (accessor->component == COMPONENT_F32)
            memcpy(to, from, accessor->width * sizeof(float));
        else
            read_whole_numbers(accessor, from, to);
    }
}

uint32_t accessor_index(const Accessor *accessor, size_t element) {
    return unsigned_at(accessor->data + element * accessor->stride,
                       component_size(accessor->component));
}
