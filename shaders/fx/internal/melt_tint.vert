// The colour of each vertex under its material, for `fx.capture`.
#include "fx/internal/material_uv.glsl"

in vec2 a_uv;
in vec2 a_uv2;
in vec4 a_color;
uniform vec4 u_color;
uniform sampler2D u_color_map;
out vec4 v_tint;

void main() {
    v_tint = u_color * material_vertex_color(a_color);
#ifdef MATERIAL_COLOR_MAP
    v_tint *= textureLod(u_color_map, material_map_uv(MAP_COLOR, a_uv, a_uv2), 1.0);
#endif
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}
