// The nearest surface behind the last layer.
#include "fx/internal/material_uv.glsl"

in vec3 v_place;
in vec4 v_uvs;
in vec4 v_color;
uniform ivec3 u_axes;
uniform bool u_backward;
uniform vec4 u_color;
uniform sampler2D u_last, u_color_map;
layout(location = 0) out vec4 layer; // the outward normal, or zero for none; cells along the axis
layout(location = 1) out vec4 color;

void main() {
    vec3 normal = cross(dFdx(v_place), dFdy(v_place));
    normal *= inversesqrt(max(dot(normal, normal), 1e-12)) * (gl_FrontFacing ? 1.0 : -1.0);
    layer = vec4(normal, v_place[u_axes.z]);
    color = u_color * material_vertex_color(v_color);
#ifdef MATERIAL_COLOR_MAP
    color *= textureLod(u_color_map, material_map_uv(MAP_COLOR, v_uvs.xy, v_uvs.zw), 1.0);
#endif
#ifdef fx_has_u_last
    vec4 last = texelFetch(u_last, ivec2(gl_FragCoord.xy), 0);
    float beyond = u_backward ? last.w - layer.w : layer.w - last.w;
    if (last.xyz == vec3(0.0) || beyond < 1e-3) discard;
#endif
}
