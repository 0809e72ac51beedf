// Joins the two halves of what the particles scattered for the surface, and blurs that along y.
#include "fx/internal/atlas_cell.glsl"

uniform sampler2D u_own, u_above, u_seconds;
layout(location = 0) out vec4 first;  // colour times density, and density
layout(location = 1) out vec4 second; // heat and wear times density

void main() {
    ivec2 lowest = atlas_texel(u_grid, this_cell() - 2 * Y);
    first = 0.5 * (near(u_own, O) + near(u_above, -Y)) +
            0.25 * (near(u_own, Y) + near(u_above, O) + near(u_own, -Y) +
                    texelFetch(u_above, lowest, 0));
    vec4 here = near(u_seconds, O), below = near(u_seconds, -Y);
    vec2 ends = near(u_seconds, Y).xy + here.zw + below.xy + texelFetch(u_seconds, lowest, 0).zw;
    second = vec4(0.5 * (here.xy + below.zw) + 0.25 * ends, 0.0, 0.0);
}
