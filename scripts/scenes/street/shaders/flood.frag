// The classic water: a sheet that shows where noise is above a falling line, with the probe in it.
#include "fx/flood.glsl"
#include "fx/lighting.glsl"
#include "fx/probe.glsl"

in vec3 v_position;
in vec3 v_normal;
uniform vec3 u_camera;
uniform sampler2D u_noise;
uniform float u_line;
out vec4 color;

const vec3 WATER = vec3(0.04, 0.07, 0.09);
const float REFLECTION_GAIN = 4.0; // the formula was made for a picture that is not tone mapped

void main() {
    float alpha = flood_classic(texture(u_noise, v_position.xz / 9.0).r, u_line);
    vec3 normal = normalize(v_normal), sight = normalize(v_position - u_camera);
    float rim = 1.0 - max(dot(normal, -sight), 0.0);
    vec3 mirrored = reflection_classic(probe_sample(v_position, reflect(sight, normal), 0.0), rim);
    vec3 body = WATER * lighting_ambient(v_position, normal);
    color = vec4(body * alpha + mirrored * REFLECTION_GAIN * sign(alpha), 3.0 * alpha);
}
