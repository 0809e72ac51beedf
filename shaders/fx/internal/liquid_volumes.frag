// The share of the lines to the next cells that the surface would hold at each of the levels,
// outside the solids; and in alpha, the particles' share of the cell.
#include "fx/internal/atlas_cell.glsl"
#include "fx/internal/liquid_shape.glsl"

uniform sampler2D u_shape, u_first;
out vec4 shares;

float height(ivec3 by) { return shape_height(near(u_shape, by).rg); }

// From where to where along the line a value is above zero, given that value at its ends.
vec2 above_zero(float lower, float upper) {
    if ((lower > 0.0) == (upper > 0.0)) return vec2(0.0, lower > 0.0 ? 1.0 : 0.0);
    float crossing = lower / (lower - upper);
    return lower > 0.0 ? vec2(0.0, crossing) : vec2(crossing, 1.0);
}

vec3 held_along(ivec3 axis, float clearance, float here) {
    vec2 open = above_zero(clearance, shape_clearance(this_cell() + axis));
    float there = height(axis);
    vec3 held, levels = shape_levels();
    for (int i = 0; i < 3; i++) {
        vec2 within = above_zero(here - levels[i], there - levels[i]);
        held[i] = max(min(within.y, open.y) - max(within.x, open.x), 0.0);
    }
    return held;
}

void main() {
    float clearance = shape_clearance(this_cell()), here = height(O);
    vec3 held = held_along(X, clearance, here) + held_along(Y, clearance, here) +
                held_along(Z, clearance, here);
    shares = vec4(held / 3.0, near(u_first, O).a);
}
