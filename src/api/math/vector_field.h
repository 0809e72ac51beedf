// A model's numbers are floats, and scripts' vectors are of doubles.
#pragma once

#include "api/math/vector.h"

// Sets a field of the table on top of the stack.
static inline void vector_set_field(lua_State *L, const char *key, const float *numbers, int size) {
    double wide[4];
    for (int i = 0; i < size; i++) wide[i] = numbers[i];
    vector_push(L, wide, size);
    lua_setfield(L, -2, key);
}
