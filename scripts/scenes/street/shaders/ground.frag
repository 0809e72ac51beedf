// The wet ground: paving under baked light, with the library's puddles, rings and reflections.
#include "fx/water.glsl"
#include "paving.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec4 v_color;
uniform vec3 u_camera;
uniform sampler2D u_ground_light;
uniform vec4 u_ground_area; // its corner, and one over its size
out vec4 color;

void main() {
    float exposure = water_exposure(v_position);
    vec3 rings = water_rings(v_position, u_camera, exposure);
    Paving paving = paving_at(water_bed(v_position, u_camera, rings));

    vec3 normal = normalize(v_normal);
    // Even where it does not pool, the film of water carries a little of the rain's rings.
    vec2 slope = 0.3 * paving.slope + 0.12 * rings.xy;
    WetGround ground = wet_ground(v_position, normalize(normal - vec3(slope.x, 0.0, slope.y)),
                                  paving.albedo * v_color.rgb);
    // Soaked ground is glossiest where it lies lowest, as a film collects there.
    float film = mix(0.15, 0.27, smoothstep(-0.004, 0.005, paving.relief)) * paving.roughness / 0.8;
    ground.roughness =
        mix(paving.roughness, film, smoothstep(0.1, 0.8, u_water_wetness * exposure));
    ground.porosity = paving.porosity;
    ground.height += paving.relief;
    // Sunken slabs hold puddles of their own, above the flood.
    if (v_position.y > 0.14) {
        float perched = u_water_level + paving.relief + 0.012 - 0.0125 * u_water_wetness * exposure;
        ground.height = min(ground.height, perched);
    }

    vec4 baked = texture(u_ground_light, (v_position.xz - u_ground_area.xy) * u_ground_area.zw);
    vec3 light = (baked.rgb + baked.a * u_sky_zenith) * (0.4 + 0.6 * normal.y);
    color = vec4(water_ground(ground, u_camera, light, exposure, rings), 1.0);
}
