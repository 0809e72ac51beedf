// A liquid's particles, a texel each.
#include "fx/noise.glsl"

uniform sampler2D u_places;  // metres; w is the heat, and below 0 where there is no particle
uniform sampler2D u_motions; // m/s; w is the wear, from 0 as it was cast to 1 once it has run
uniform sampler2D u_tints;   // linear RGB

ivec2 particle_texel(int index) {
    ivec2 size = textureSize(u_places, 0);
    int row = index / size.x;
    return ivec2(index - row * size.x, row);
}

// Where a lattice's cell puts its particle. A perfect lattice would fold into sheets as it flows.
vec3 particle_cast(ivec3 cell) { return vec3(cell) + 0.4 + 0.2 * noise_random(cell); }
