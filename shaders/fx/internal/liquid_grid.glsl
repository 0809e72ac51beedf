// What the passes of a liquid's step share. On the grid, lengths are in cells and times in steps.
// The outermost cells are the floor and the walls.
#include "fx/distance_field.glsl"

const float OPEN = 0.0, WALL = 1.0, SOLID = 2.0,
            HARD = 3.0;    // a cell's kind; liquid slips on a wall
const float FULL = 0.5;    // the density above which a cell cannot be squeezed
const float FASTEST = 2.5; // cells in a step

uniform vec3 u_corner;     // metres
uniform float u_cell;      // metres
uniform float u_step;      // seconds
uniform vec3 u_gravity;    // cells a step, each step
uniform float u_viscosity; // cells² a step, when it has just melted
uniform float u_inertia;   // slows a sweep's velocities, so that its pressures can go faster
uniform float u_softens;   // the heat below which it is hard; below 0 if it never is

// The way out of the meshes and the floor, and the cells to them.
vec4 solid_at(vec3 place) {
    vec4 solid = vec4(0.0, 1.0, 0.0, place.y - 1.0);
#ifdef fx_has_u_distance_field
    vec4 meshes = distance_field(u_corner + place * u_cell) / vec4(1.0, 1.0, 1.0, u_cell);
    if (meshes.w < solid.w) solid = meshes;
#endif
    return solid;
}

// It falls a hundredfold or more between softening and melting, and slowly after that.
float viscosity_at(float heat) {
    if (u_softens < 0.0) return u_viscosity;
    float molten = max(u_viscosity, 1e-3), stiff = max(molten, 150.0);
    float softness = clamp((heat - u_softens) / (1.0 - u_softens), 0.0, 1.0);
    return stiff * pow(molten / stiff, softness) * exp(-clamp(heat - 1.0, 0.0, 1.0));
}
