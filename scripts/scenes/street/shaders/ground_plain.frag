// The ground as the probe sees it: lit, with the sheen of the sky.
#define LIGHTING_SIMPLE 1
#include "fx/lighting.glsl"

in vec3 v_position;
uniform vec3 u_camera;
uniform sampler2D u_ground_light;
uniform vec4 u_ground_area;
out vec4 color;

void main() {
    vec4 baked = texture(u_ground_light, (v_position.xz - u_ground_area.xy) * u_ground_area.zw);
    vec3 light = (baked.rgb + baked.a * u_sky_zenith) * (v_position.y > 0.14 ? 0.18 : 0.11);
    color = vec4(lighting_fog(light, v_position, u_camera), 1.0);
}
