// What acts on the water once in each update: rain, drains, solids, and the level outside.
#include "fx/internal/flow/grid.glsl"
#include "fx/noise.glsl"

uniform sampler2D u_terrain; // the bed with its obstacles, the share of the rain, the bare ground
uniform sampler2D u_surface; // b: the depth that the water would have if it were left alone
uniform sampler2D u_marks;   // the velocity of solids, and the open share of drains
uniform sampler2D u_solids;  // the depth of their undersides, seen from below
uniform vec2 u_solids_range; // the height of depth 0, and from there to depth 1
uniform bool u_pushed, u_marked;
uniform float u_dt;    // the whole update, in seconds
uniform float u_rain;  // metres in this update
uniform float u_soak;  // the same, into the ground
uniform vec2 u_edge;   // 1 if the edges are open, and the level outside
uniform int u_updates; // any number that differs between updates

struct Forces {
    float bed; // raised by what a solid displaces, which pushes the water aside
    vec2 velocity;
    float grip; // how far the water takes on that velocity
    float rain;
    float drain;
};

Forces forces_at(ivec2 at) {
    vec4 terrain = texelFetch(u_terrain, at, 0);
    vec4 marks = u_marked ? texelFetch(u_marks, at, 0) : vec4(0.0);
    Forces forces = Forces(terrain.r, marks.xy, 0.0, terrain.g * u_rain - u_soak, marks.z);
    if (u_pushed) {
        float calm = max(terrain.b + texelFetch(u_surface, at, 0).b - terrain.r, 0.0);
        float under = u_solids_range.x + u_solids_range.y * texelFetch(u_solids, at, 0).r;
        float sunk = clamp((terrain.r + calm + 0.004 - under) / max(calm, 1e-3), 0.0, 1.0);
        // What reaches the bed at speed also piles the water up by its dynamic head.
        float head = min(dot(marks.xy, marks.xy) / (2.0 * FLOW_GRAVITY), min(1.5 * calm, 0.1));
        forces.bed += sunk * (0.98 * calm + sunk * head);
        forces.grip = 1.0 - exp(-25.0 * u_dt * sunk * sunk);
    }
    return forces;
}

float forces_depth(Forces forces, ivec2 at, float depth) {
    // A tick's rain is less than the last bit of a deep cell, so it is rounded at random.
    float last_bit = uintBitsToFloat(floatBitsToUint(depth) & 0x7f800000u) / 8388608.0;
    float chance = noise_random(ivec3(at, u_updates)).x - 0.5;
    if (forces.rain != 0.0) depth = max(depth + (forces.rain + chance * last_bit), 0.0);
    // Torricelli's law through a grate, with a discharge coefficient of 0.67, solved for the
    // update.
    float lost = 0.5 * 0.67 * forces.drain * sqrt(2.0 * FLOW_GRAVITY) * u_dt;
    float root = max(sqrt(depth) - lost, 0.0);
    if (forces.drain > 0.0) depth = root * root;
    bool edge = any(equal(at, ivec2(0))) || any(equal(at, u_cells - 1));
    return edge && u_edge.x > 0.0 ? max(u_edge.y - forces.bed, 0.0) : depth;
}
