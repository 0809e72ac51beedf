// A liquid's surface is where `shape_height` is at a level, which liquid_level.frag chooses.
#include "fx/distance_field.glsl"

uniform sampler2D u_level; // one texel
uniform float u_spread;

uniform vec3 u_corner; // metres
uniform float u_cell, u_floor;

float shape_level() { return texelFetch(u_level, ivec2(0), 0).r; }

// The levels that are tried: the last choice, and one to each side.
vec3 shape_levels() { return shape_level() + vec3(-u_spread, 0.0, u_spread); }

// `shape` is the sharp and the blurred density. The blurred one decides where the liquid is thick,
// which is what smooths it; the sharp one keeps drops and sheets.
float shape_height(vec2 shape) {
    float gain = mix(3.2, 0.8, smoothstep(0.03, 0.45, shape.g));
    return max(gain * shape.r, mix(shape.r, shape.g, 0.6));
}

// Cells from a cell's centre to the meshes or the floor.
float shape_clearance(ivec3 cell) {
    vec3 position = u_corner + (vec3(cell) + 0.5) * u_cell;
    float away = position.y - u_floor;
#ifdef fx_has_u_distance_field
    away = min(away, distance_field(position).w);
#endif
    return away / u_cell;
}
