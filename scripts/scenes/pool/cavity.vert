// The wall of a cavity, from its mouth down to the ball.
#include "fx/noise.glsl"
#include "fx/reflection.glsl"

uniform vec4 u_rings[24]; // the middle and the radius of each
uniform int u_last;
uniform mat4 u_view_projection;
uniform vec3 u_camera;

in vec3 a_position; // of a cylinder of radius and height 1
out vec3 v_position, v_normal;
out float v_radius;

vec4 ring_at(float along) {
    float at = clamp(along, 0.0, 1.0) * float(u_last);
    return mix(u_rings[int(at)], u_rings[min(int(at) + 1, u_last)], fract(at));
}

void main() {
    float along = 0.5 - a_position.y;
    vec4 ring = ring_at(along), change = ring_at(along - 0.06) - ring_at(along + 0.06);
    vec3 outward = vec3(a_position.x, 0.0, a_position.z);
    float ripple = noise_smooth(3.0 * outward + vec3(9.0, 7.0, 9.0) * ring.xyz);
    v_position = ring.xyz + outward * ring.w * (1.0 + 0.08 * ripple);
    v_normal = outward * (abs(change.y) + 1e-4) - vec3(0.0, change.w, 0.0);
    v_radius = ring.w;
    gl_Position = u_view_projection * vec4(refraction_apparent(v_position, u_camera, 0.0), 1.0);
}
