// Lifts a flat sheet onto the snow's surface.
#include "lying.glsl"

uniform mat4 u_view_projection;
in vec3 a_position;
out vec3 v_position, v_normal;
out float v_depth;

// The slope towards `offset`; none across an edge.
float slope(vec2 offset, float height) {
    float rise = lying(a_position.xz + offset).y - height;
    return abs(rise) < 0.15 ? rise / length(offset) : 0.0;
}

void main() {
    vec2 here = lying(a_position.xz);
    vec2 cell = vec2(u_side / float(textureSize(u_depths, 0).x), 0.0);
    v_depth = here.x;
    v_position = vec3(a_position.x, here.y, a_position.z);
    v_normal = vec3(slope(-cell.xy, here.y) - slope(cell.xy, here.y), 2.0,
                    slope(-cell.yx, here.y) - slope(cell.yx, here.y));
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
