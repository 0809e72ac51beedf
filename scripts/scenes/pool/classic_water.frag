// Transparent water that gives off the probe's picture, most of all at a slant.
#include "fx/reflection.glsl"

const vec3 TINT = vec3(0.0, 0.06, 0.11);
const float OPACITY = 0.68;
const float GAIN = 2.5; // the formula was made for a probe far brighter than its screen

in vec3 v_position;
in vec3 v_normal;
uniform vec3 u_camera;
uniform samplerCube u_probe;
out vec4 color;

void main() {
    vec3 normal = normalize(v_normal), view = normalize(u_camera - v_position);
    float rim = 1.0 - max(dot(normal, view), 0.0);
    vec3 emission = reflection_classic(GAIN * texture(u_probe, reflect(-view, normal)).rgb, rim);
    float crest = exp2(clamp(28.0 * normal.z, -2.5, 2.0)); // the wave leans the normal along z
    color = vec4(TINT * crest * OPACITY + emission, OPACITY);
}
