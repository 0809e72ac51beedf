// The surface of flowing water, as squares of some cells each. Dry ones are left out.
#include "fx/flow.glsl"
#include "fx/internal/quads.glsl"

uniform sampler2D u_flow_terrain;
uniform ivec2 u_squares;
uniform float u_least_depth;
uniform mat4 u_view_projection;
out vec3 v_position;

// From the middle of the first cell to that of the last, and the outermost on to the edge.
vec2 corner_uv(ivec2 corner) {
    vec2 share = vec2(corner) / vec2(u_squares), cells = vec2(textureSize(u_flow_terrain, 0));
    vec2 centred = (round(share * (cells - 1.0)) + 0.5) / cells;
    return mix(centred, share, vec2(equal(corner % u_squares, ivec2(0))));
}

void main() {
    ivec2 square = ivec2(quad_index() % u_squares.x, quad_index() / u_squares.x);
    float deepest = 0.0;
    for (int i = 0; i < 4; i++)
        deepest = max(deepest,
                      textureLod(u_flow_surface, corner_uv(square + ivec2(i & 1, i >> 1)), 0.0).r);
    vec2 uv = corner_uv(square + ivec2(greaterThan(quad_corner(), vec2(0.0))));
    v_position.xz = u_flow_area.xy + uv / u_flow_area.zw;
    v_position.y = textureLod(u_flow_terrain, uv, 0.0).b + textureLod(u_flow_surface, uv, 0.0).r;
    bool shown = deepest > u_least_depth && square.y < u_squares.y;
    gl_Position = shown ? u_view_projection * vec4(v_position, 1.0) : QUAD_HIDDEN;
}
