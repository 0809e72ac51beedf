// The light that heavy rain scatters: sheets that gusts sweep along, and spray over the ground.
#include "fx/gusts.glsl"
#include "fx/internal/halo_ray.glsl"
#include "fx/raindrop.glsl"

#ifndef SHEETS_STEPS
#define SHEETS_STEPS 16
#endif
#ifndef SHEETS_LAMPS
#define SHEETS_LAMPS 4
#endif

uniform vec3 u_sheets; // scattering per metre in a sheet and at the ground, and the ground's height
out vec4 color;

const float REACH_M = 30.0, SPRAY_M = 0.35;

void main() {
    vec3 ray = halo_ray(gl_FragCoord.xy / u_resolution), light = vec3(0.0);
    float length_m = length(ray), before = 0.0, clear = 1.0;
    vec3 direction = ray / length_m;
    // The steps are the same for all rays, so a sheet does not break at an outline.
    for (int i = 1; i <= SHEETS_STEPS; i++) {
        float share = float(i) / float(SHEETS_STEPS);
        float after = min(REACH_M * share * (0.4 + 0.6 * share), length_m);
        vec3 position = u_camera + direction * (0.5 * (before + after));
        float sheet = gust_at(position) * gust_sheet(position);
        float low = exp(-max(position.y - u_sheets.z, 0.0) / SPRAY_M);
        float scattered =
            (after - before) * (u_sheets.x * sheet + u_sheets.y * low * (0.5 + 3.0 * sheet));
        vec3 here = 0.6 * u_sky_zenith;
        for (int k = 0; k < SHEETS_LAMPS; k++) {
            vec3 to_lamp;
            if (k >= u_lamp_count) continue;
            vec3 irradiance = lighting_lamp(k, position, to_lamp);
            float near = min(distance(u_lamp_position[k].xyz, position) / 2.5, 1.0);
            here +=
                irradiance * near * near * (0.05 + 0.3 * raindrop_phase(dot(to_lamp, direction)));
        }
        light += here * (clear * scattered);
        clear *= exp(-scattered);
        before = after;
    }
    color = vec4(light, 0.0);
}
