// The globe of a lamp. A hooded one is dark at the back.
#define LIGHTING_SIMPLE 1
#include "fx/lighting.glsl"

in vec3 v_position;
in vec3 v_normal;
uniform vec3 u_camera;
uniform vec3 u_radiance; // cd/m2
uniform vec3 u_axis;     // zero if it is bare
out vec4 color;

void main() {
    vec3 normal = normalize(v_normal);
    float open = smoothstep(-0.35, -0.25, dot(normal, u_axis));
    vec3 shell = mix(0.03, 0.5, open) * lighting_ambient(v_position, normal);
    color = vec4(lighting_fog(shell + open * u_radiance * u_exposure, v_position, u_camera), 1.0);
}
