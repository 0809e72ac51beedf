// The step's answer in textures that can be filtered, carried a cell into the solids.
#include "fx/internal/atlas_cell.glsl"
#include "fx/internal/liquid_grid.glsl"

uniform sampler2D u_guess, u_momentum, u_matter, u_skin;
layout(location = 0) out vec4 velocity;
layout(location = 1) out vec4 change;
layout(location = 2) out vec4 state; // heat, warming, rate of strain, whether it is hard

bool is_outside(vec4 cell) { return cell.w == WALL || cell.w == SOLID; }

// Sums of what a solid's neighbour has: velocities or state, and how many have any.
void gather(ivec3 by, inout vec3 sum, inout vec3 count, inout vec4 states, inout float sticks) {
    ivec3 cell = this_cell() + by;
    vec4 there = near(u_matter, by);
    bool within = all(greaterThanEqual(cell, O)) && all(lessThan(cell, u_grid.xyz));
    if (!within || is_outside(there)) return;
    vec3 moving = near(u_guess, by).xyz * vec3(1 - abs(by));
    sum += moving;
    count += vec3(notEqual(moving, vec3(0.0)));
    states += there.x * vec4(there.y, near(u_skin, by).y, there.w == HARD ? 1.0 : 0.0, 1.0);
    sticks = max(sticks, there.z);
}

void main() {
    vec4 here = near(u_matter, O), own = near(u_momentum, O);
    vec4 x = own + near(u_momentum, -X), y = own + near(u_momentum, -Y),
         z = own + near(u_momentum, -Z);
    vec3 before = vec3(x.x, y.y, z.z) / max(vec3(x.w, y.w, z.w), 1e-9), now = near(u_guess, O).xyz;

    vec3 stretch = vec3(near(u_guess, X).x, near(u_guess, Y).y, near(u_guess, Z).z) - now;
    vec3 xm = now - near(u_guess, -X).xyz, ym = now - near(u_guess, -Y).xyz;
    vec3 zm = now - near(u_guess, -Z).xyz, shear = vec3(zm.y + ym.z, xm.z + zm.x, ym.x + xm.y);
    float strain = length(stretch) + 0.5 * length(shear) * step(FULL, here.x);
    state = vec4(here.y, near(u_skin, O).y, strain, here.w == HARD ? 1.0 : 0.0);

    if (is_outside(here)) {
        vec3 sum = vec3(0.0), count = vec3(0.0);
        vec4 states = vec4(0.0);
        float sticks = 0.0;
        gather(X, sum, count, states, sticks);
        gather(-X, sum, count, states, sticks);
        gather(Y, sum, count, states, sticks);
        gather(-Y, sum, count, states, sticks);
        gather(Z, sum, count, states, sticks);
        gather(-Z, sum, count, states, sticks);
        now = sum / max(count, 1.0) * (here.w == WALL ? 1.0 : 1.0 / (1.0 + 20.0 * sticks));
        state = vec4(states.xy, 0.0, states.z) / max(states.w, 1e-9);
    }
    velocity = vec4(now, 0.0);
    change = vec4(now - before, 0.0);
}
