// The pressure of surface tension, and how heat moves: between cells, to the air and to the ground.
#include "fx/internal/atlas_cell.glsl"
#include "fx/internal/liquid_grid.glsl"
#include "fx/noise.glsl"

uniform sampler2D u_matter;
uniform float u_tension;
uniform vec3 u_conduction;  // shares in a step: between cells, to the air, to solids
uniform vec4 u_heater;      // metres; its radius, or below 0 for all that is above it
uniform vec3 u_heater_look; // its heat; the metres over which it fades; its share in a step
uniform float u_air;        // heat
out vec4 skin;              // pressure, warming

vec4 here;

// Solids mirror the liquid, so that it meets them at a right angle.
float density(ivec3 by) {
    vec4 there = near(u_matter, by);
    return min(there.w == OPEN || there.w == HARD ? there.x : here.x, 1.0);
}

float twist(ivec3 a, ivec3 b) {
    return 0.25 * (density(a + b) + density(-a - b) - density(a - b) - density(b - a));
}

float curvature() {
    vec3 more = vec3(density(X), density(Y), density(Z));
    vec3 less = vec3(density(-X), density(-Y), density(-Z));
    vec3 slope = 0.5 * (more - less), bend = more + less - 2.0 * min(here.x, 1.0);
    vec3 twists = vec3(twist(Y, Z), twist(Z, X), twist(X, Y)), squares = slope * slope;
    float steep = dot(slope, slope) + 0.02;
    float turn = 2.0 * dot(twists, slope.yzx * slope.zxy) - dot(bend, squares.yzx + squares.zxy);
    // At the limit, a drop too small to measure is squeezed alike on all sides, and not pushed
    // along.
    return clamp(turn / (steep * sqrt(steep)), -0.5, 0.5);
}

// The heat that comes in across a face; how bare that face is; whether it touches a solid.
vec3 across(ivec3 by) {
    vec4 there = near(u_matter, by);
    if (there.w == SOLID || there.w == WALL) return vec3(0.0, 0.0, there.w == SOLID ? 1.0 : 0.0);
    float contact = min(there.x / max(here.x, 1e-6), 1.0);
    return vec3(contact * (there.y - here.y), max(1.0 - there.x / 0.8, 0.0), 0.0);
}

float warming() {
    vec3 top = across(Y), sum = top + across(-Y) + across(X) + across(-X) + across(Z) + across(-Z);
    vec3 position = u_corner + (vec3(this_cell()) + 0.5) * u_cell;
    float within =
        u_heater.w < 0.0 ? position.y - u_heater.y : u_heater.w - distance(position, u_heater.xyz);
    // Unevenness, in upright streaks, makes it run in tongues and not as a sheet.
    float uneven = 0.5 + 0.5 * noise_smooth(position * vec3(0.9, 0.25, 0.9) / u_heater_look.y);
    float hot = smoothstep(-1.0, 1.0, within / u_heater_look.y + 1.2 * uneven - 0.6);
    float bare = min(0.4 * (sum.y + top.y), 1.0);
    float heating = u_heater_look.z * hot * (bare * (0.4 + 1.2 * uneven) + 0.02);
    float cooling = u_conduction.y * bare * (1.0 - hot);
    return u_conduction.x * sum.x + min(heating, 0.3) * (u_heater_look.x - here.y) +
           cooling * (u_air - here.y) + u_conduction.z * min(sum.z, 1.0) * (u_air - here.y);
}

void main() {
    here = near(u_matter, O);
    skin = vec4(0.0);
    if (here.w == SOLID || here.w == WALL) return;
    skin.x = u_tension * curvature();
#ifdef SETS
    skin.y = warming();
#endif
}
