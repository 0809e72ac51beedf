// One local lamp's halo, which fades out where rays pass it at its range.
#include "fx/internal/halo_ray.glsl"
#include "fx/internal/local_lamps.glsl"

flat in vec4 v_lamp;
flat in vec4 v_axis;
flat in vec4 v_light;
out vec4 color;

void main() {
    vec3 ray = halo_ray(gl_FragCoord.xy / u_resolution), to_lamp = v_lamp.xyz - u_camera;
    float length_m = length(ray);
    vec3 direction = ray / length_m;
    vec3 miss = direction * clamp(dot(to_lamp, direction), 0.0, length_m) - to_lamp;
    float share = halo_share(v_lamp, v_axis, direction, length_m);
    share *= local_fade(dot(miss, miss), v_light.w);
    color = vec4(v_light.rgb * (u_gain * u_exposure * share), 0.0);
}
