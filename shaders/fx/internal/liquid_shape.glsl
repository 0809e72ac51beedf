// A liquid's surface is where `shape_height` is at a level, which liquid_level.frag chooses.
#include "fx/distance_field.glsl"

const vec3 LEVELS = vec3(0.36, 0.47, 0.6); // the least, one between, and the most

uniform vec3 u_corner; // metres
uniform float u_cell, u_floor;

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
