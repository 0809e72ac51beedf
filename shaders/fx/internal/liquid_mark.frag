// Marks the cells of a distance field that are inside, for `Atlas:count`. Red is the share inside.
#include "fx/internal/atlas_cell.glsl"

uniform sampler3D u_field;
uniform float u_spacing;
out vec4 count;

void main() {
    float away = texelFetch(u_field, this_cell(), 0).w / u_spacing;
    count = vec4(vec3(clamp(0.5 - away, 0.0, 1.0)), away < 0.0 ? 1.0 : 0.0);
}
