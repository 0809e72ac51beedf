// Vertex colours, with a dusting of snow on whatever faces up.
#include "fx/lighting.glsl"
#include "fx/noise.glsl"

uniform vec3 u_camera;
uniform float u_fallen;
in vec3 v_position, v_normal;
in vec4 v_color;
out vec4 color;

void main() {
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    float reach = 1.4 - 0.75 * smoothstep(0.0, 0.06, u_fallen);
    float white = smoothstep(reach, reach + 0.1, normal.y + 0.4 * noise_smooth(v_position * 14.0));
    Surface surface = lighting_surface(v_position, normal, mix(v_color.rgb, vec3(0.85), white));
    color = vec4(lighting_fog(lighting_shade(surface, u_camera), v_position, u_camera), 1.0);
}
