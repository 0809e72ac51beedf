// fx.noise: Perlin's gradient noise with the quintic fade. Its values are part of the public
// interface, so it uses only arithmetic that IEEE 754 fixes to the bit.
#include "api/math/noise.h"

#include "api/math/vector.h"
#include "base/random.h"

#include <math.h>

// Gradient noise is 0 on its lattice. Shifted, fx.noise(i) for whole numbers is still of use.
static const double SHIFT[3] = {0.37109375, 0.58984375, 0.23828125};
static const double PERIOD = 4294967296.0;

// The slope at a lattice point, times the way from there. In 2D and 3D slopes have length 1.
static double ramp(uint64_t hash, const double *offset, int dimensions) {
    double sum = 0, square = 0;
    for (int axis = 0; axis < dimensions; axis++, hash >>= 16) {
        double slope = ((double)(hash & 0xFFFF) - 32767.5) / 32767.5;
        sum += slope * offset[axis];
        square += slope * slope;
    }
    return dimensions == 1 ? sum : sum / sqrt(square);
}

static double noise(const double *point, int dimensions) {
    uint32_t cell[3];
    double within[3], fade[3], sum = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        double at = (fabs(point[axis]) < PERIOD ? point[axis] : fmod(point[axis], PERIOD));
        at += SHIFT[axis];
        double whole = floor(at), t = at - whole;
        cell[axis] = (uint32_t)(int64_t)whole;
        within[axis] = t;
        fade[axis] = t * t * t * (t * (t * 6 - 15) + 10);
    }
    for (uint32_t corner = 0; corner < 1U << dimensions; corner++) {
        uint64_t hash = (uint64_t)dimensions;
        double offset[3], weight = 1;
        for (int axis = 0; axis < dimensions; axis++) {
            uint32_t side = corner >> axis & 1;
            hash = random_mix(hash * 3 + (uint32_t)(cell[axis] + side));
            offset[axis] = within[axis] - side;
            weight *= side ? fade[axis] : 1 - fade[axis];
        }
        sum += weight * ramp(hash, offset, dimensions);
    }
    return sum * 2 / sqrt(dimensions); // the sum peaks at half a cell's diagonal
}

static int l_noise(lua_State *L) {
    double point[4];
    int dimensions = vector_read(L, 1, point);
    if (!dimensions) {
        dimensions = !lua_isnoneornil(L, 3) ? 3 : !lua_isnoneornil(L, 2) ? 2 : 1;
        for (int i = 0; i < dimensions; i++) point[i] = luaL_checknumber(L, i + 1);
    }
    if (dimensions > 3 || !lua_isnoneornil(L, 4))
        return luaL_error(L, "fx.noise takes 1 to 3 coordinates");
    for (int i = 0; i < dimensions; i++)
        if (!isfinite(point[i])) return luaL_error(L, "fx.noise: coordinates must be finite");
    lua_pushnumber(L, noise(point, dimensions));
    return 1;
}

void noise_open(lua_State *L) {
    lua_pushcfunction(L, l_noise);
    lua_setfield(L, -2, "noise");
}
