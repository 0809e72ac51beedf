// Lights and fogs each vertex: for rooms, for reflections, and for everything at low quality.
#include "fx/lighting.glsl"

in vec3 a_position;
in vec3 a_normal;
in vec4 a_color;
in vec4 a_data;
uniform mat4 u_view_projection;
uniform vec3 u_camera;
uniform float u_glow_gain;
centroid out vec3 v_light;

void main() {
    vec3 light = vec3(a_data.z * u_glow_gain);
#ifndef INDOORS
    light += lighting_ambient(a_position, a_normal) * (0.35 + 0.5 * a_color.a);
#endif
    v_light = lighting_fog(a_color.rgb * light, a_position, u_camera);
    gl_Position = u_view_projection * vec4(a_position, 1.0);
}
