// Places each of the rain's rings in a wrapping tile, 1 m wide, of 8 by 8 cells.
#include "fx/internal/quads.glsl"
#include "fx/internal/scatter.glsl"

uniform float u_clock; // in periods, from 0 to u_loop
uniform int u_loop;
uniform float u_chance;
uniform float u_reach;
uniform float u_amplitude;

out vec2 v_offset;    // metres from the ring's center
flat out float v_age; // as a share of its life
flat out float v_amplitude;

const float LIFE_S = 0.8; // two periods
const float DIRT_S = 1.0; // a film of dirt damps rings faster than viscosity does

void main() {
    int index = quad_index();
    int cell = index & 63;
    int older = (index >> 6) & 1;
    vec2 copy = vec2((index >> 7) & 1, index >> 8);

    float clock = u_clock + scatter(cell, -1).x;
    vec4 dice = scatter(cell, (int(clock) - older + u_loop) % u_loop);
    v_age = 0.5 * (fract(clock) + float(older));
    // Equal rings in a crowd read as noise, so the more there are, the fewer are tall. Low ones are
    // cut short, which spares drawing them at their widest.
    float size = 0.1 + 0.9 * pow(dice.w + 1e-6, 1.0 + 4.0 * u_chance) - 0.25 * v_age;
    v_amplitude = u_amplitude * size * exp(-v_age * LIFE_S / DIRT_S);

    vec2 center = (vec2(cell & 7, cell >> 3) + dice.xy) / 8.0;
    center += copy * (1.0 - 2.0 * step(0.5, center));
    v_offset = quad_corner() * min(u_reach, 0.04 + 0.33 * v_age * LIFE_S);
    vec4 position = vec4((center + v_offset) * 2.0 - 1.0, 0.0, 1.0);
    gl_Position = dice.z < u_chance && size > 0.0 ? position : QUAD_HIDDEN;
}
