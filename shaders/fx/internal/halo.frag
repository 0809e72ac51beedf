// The halos of the first few lamps that reach everywhere.
#include "fx/internal/halo_ray.glsl"

#ifndef HALO_LAMPS
#define HALO_LAMPS 8
#endif

in vec2 v_uv;
out vec4 color;

void main() {
    vec3 ray = halo_ray(v_uv), sum = vec3(0.0);
    float length_m = length(ray);
    for (int i = 0; i < HALO_LAMPS; i++) {
        if (i < u_lamp_count) {
            sum += u_lamp_intensity[i].rgb *
                   halo_share(u_lamp_position[i], u_lamp_direction[i], ray / length_m, length_m);
        }
    }
    color = vec4(u_gain * sum, 0.0);
}
