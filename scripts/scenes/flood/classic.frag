// The classic water: transparent wherever the noise is above a falling line, with a probe's rim.
#include "fx/flood.glsl"
#include "fx/reflection.glsl"

uniform sampler2D u_noise;
uniform samplerCube u_probe;
uniform float u_line;
uniform vec3 u_camera;

in vec3 v_position;
in vec3 v_normal;
out vec4 color;

const vec3 TINT = vec3(0.1, 0.2, 0.3);

void main() {
    float alpha = flood_classic(texture(u_noise, v_position.xz / 12.0).r, u_line);
    vec3 to_eye = normalize(u_camera - v_position);
    float rim = 1.0 - max(dot(v_normal, to_eye), 0.0);
    vec3 emission = reflection_classic(texture(u_probe, reflect(-to_eye, v_normal)).rgb, rim);
    color = alpha > 0.0 ? vec4(TINT * alpha + emission, alpha) : vec4(0.0);
}
