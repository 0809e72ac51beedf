// Which of the lines to the next cells along x, y and z cross the surface, and in alpha how many.
#include "fx/internal/atlas_cell.glsl"
#include "fx/internal/liquid_shape.glsl"

uniform sampler2D u_shape;
out vec4 crossings;

float inside(ivec3 by) {
    return shape_height(near(u_shape, by).rg) - shape_level() > 0.0 ? 1.0 : 0.0;
}

void main() {
    crossings.xyz = inside(O) - vec3(inside(X), inside(Y), inside(Z));
    crossings.xyz *= vec3(lessThan(this_cell(), u_grid.xyz - 1));
    crossings.w = dot(crossings.xyz, crossings.xyz);
}
