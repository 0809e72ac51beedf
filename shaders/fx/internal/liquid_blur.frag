// Blurs the surface's fields along x and z, and gives its shape.
#include "fx/internal/atlas_cell.glsl"
#include "fx/internal/liquid_shape.glsl"

uniform sampler2D u_first, u_second;
uniform vec2 u_resolution;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out vec4 shape;

// Four filtered taps are 1, 2, 1 along both axes.
vec4 blurred(sampler2D field) {
    vec2 uv = gl_FragCoord.xy / u_resolution, by = 0.5 / u_resolution, other = vec2(by.x, -by.y);
    return 0.25 * (textureLod(field, uv + by, 0.0) + textureLod(field, uv - by, 0.0) +
                   textureLod(field, uv + other, 0.0) + textureLod(field, uv - other, 0.0));
}

void main() {
    first = second = shape = vec4(0.0);
    if (is_rim()) return;
    first = blurred(u_first);
    second = blurred(u_second);
    // Near a solid only part of the blur can hold particles. Allowing for that makes liquid wet it.
    float open = max(smoothstep(-2.0, 2.0, shape_clearance(this_cell())), 0.3);
    shape = vec4(min(first.a / open, 1.0));
}
