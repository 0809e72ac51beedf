// Writes new particles over the oldest: a stretch of a jet, or the marked cells of a lattice.
#include "fx/internal/atlas_find.glsl"
#include "fx/internal/liquid_particle.glsl"

uniform ivec2 u_span; // the first particle's number, and how many
uniform ivec2 u_size; // of the particles' textures
uniform int u_capacity;
uniform vec3 u_position, u_velocity, u_color;
uniform float u_heat, u_spacing;
layout(location = 0) out vec4 particle;
layout(location = 1) out vec4 motion;
layout(location = 2) out vec4 tint;

#ifdef LATTICE
uniform ivec4 u_grid;
uniform sampler3D u_colors;
#else
uniform float u_radius, u_length;
uniform int u_poured;
#endif

void main() {
    int slot = int(gl_FragCoord.y) * u_size.x + int(gl_FragCoord.x);
    int index = (slot - u_span.x + u_capacity) % u_capacity;
    if (index >= u_span.y || slot >= u_capacity) discard;
    tint = vec4(u_color, 1.0);
#ifdef LATTICE
    ivec3 cell = atlas_find(u_grid, index).xyz;
    vec3 position = u_position + particle_cast(cell) * u_spacing;
    tint.rgb *= texelFetch(u_colors, cell, 0).rgb;
    motion = vec4(u_velocity, 0.0);
#else
    // Steps by the plastic number fill the jet evenly, with no layers (Roberts, 2018).
    vec2 even = vec2((uvec2(3242174889u, 2447445414u) * uint(u_poured + index)) >> 8u) / 16777216.0;
    vec3 along = normalize(u_velocity);
    vec3 side =
        normalize(cross(along, abs(along.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    float turn = 6.2831853 * even.y;
    vec3 position = u_position +
                    along * (u_length * (1.0 - (float(index) + 0.5) / float(u_span.y))) +
                    u_radius * sqrt(even.x) * (side * cos(turn) + cross(along, side) * sin(turn));
    motion = vec4(u_velocity, 1.0);
#endif
    particle = vec4(position, u_heat);
}
