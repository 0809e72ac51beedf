// Multiplies the background by the share of the light that reaches the floor.
#include "fx/lighting.glsl"

in vec3 v_position;
uniform sampler2D u_hidden; // from sky_shadow.frag
uniform float u_reach;
out vec4 color;

void main() {
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    vec3 sun = u_sun_irradiance * (max(u_sun_direction.y, 0.0) / BRDF_PI);
    vec3 sky = lighting_ambient(v_position, UP) + 1e-6;
    float open = 1.0 - texture(u_hidden, 0.5 + 0.5 * v_position.xz / u_reach).r;
    color = vec4((sun * lighting_key(v_position, UP).x + sky * open) / (sun + sky), 1.0);
}
