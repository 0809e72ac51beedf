// The share of the line up to the next cell that the surface would hold at each of the levels,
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

void main() {
    vec2 open = above_zero(shape_clearance(this_cell()), shape_clearance(this_cell() + Y));
    float lower = height(O), upper = height(Y);
    shares = near(u_first, O);
    for (int i = 0; i < 3; i++) {
        vec2 held = above_zero(lower - LEVELS[i], upper - LEVELS[i]);
        shares[i] = max(min(held.y, open.y) - max(held.x, open.x), 0.0);
    }
}
