// The wet ground: paving under baked light, with the library's puddles, rings and reflections.
#include "fx/water.glsl"
#include "ground_map.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec4 v_color;
uniform vec3 u_camera;
uniform sampler2D u_ground_color, u_ground_finish, u_ground_light, u_asphalt;
uniform vec4 u_ground_area; // the light's corner, and one over its size
out vec4 color;

void main() {
    vec2 uv = ground_uv(v_position.xz);
    vec4 finish = texture(u_ground_finish, uv, -1.0);
    float exposure = finish.a, raised = step(0.12, v_position.y);
    vec3 rings = water_rings(v_position, u_camera, exposure);

    vec2 bed =
        v_position.y < u_water_level ? ground_uv(water_bed(v_position, u_camera, rings)) : uv;
    vec4 paving = texture(u_ground_color, bed, -1.0);
    vec3 grain =
        (texture(u_asphalt, (v_position.xz + vec2(v_position.y, 0.0)) / 0.9, -1.5).xyz - 0.5) *
        (2.0 - 1.2 * raised);
    float relief = (paving.a - 0.5) * RELIEF_M + 0.004 * grain.z;

    // Even where it does not pool, the film of water carries a little of the rain's rings.
    vec2 slope =
        0.25 * v_normal.y * (finish.xy - 0.5) + 0.3 * grain.xy * finish.z + 0.15 * rings.xy;
    vec3 normal = normalize(v_normal - vec3(slope.x, 0.0, slope.y));
    WetGround ground = wet_ground(v_position, normal,
                                  mix(vec3(0.1), paving.rgb * paving.rgb, v_normal.y * v_normal.y) *
                                      v_color.rgb * max(1.0 + 1.8 * grain.z, 0.1));
    // Soaked ground is glossiest where it lies lowest, as a film collects there.
    float soaked = smoothstep(0.1, 0.8, u_water_wetness * exposure);
    float film = mix(0.36, 0.21, v_normal.y * (1.0 - smoothstep(-0.004, 0.005, relief)));
    ground.roughness = finish.z * mix(0.8, film, soaked);
    // Sunken slabs hold puddles of their own, above the flood.
    float perched = u_water_level + 0.011 - 0.0115 * u_water_wetness * exposure;
    ground.height = relief + min(v_position.y, mix(1.0, perched, raised));
    // Silt settles along each shore, dark and dull.
    float silt =
        exposure * smoothstep(-0.009, 0.0, u_water_level - ground.height + 0.006 * grain.z);
    ground.albedo *= 1.0 - 0.45 * silt * smoothstep(-0.008, 0.0, ground.height - u_water_level);

    vec4 baked = texture(u_ground_light, (v_position.xz - u_ground_area.xy) * u_ground_area.zw);
    vec3 light = (baked.rgb + baked.a * u_sky_zenith) * (0.3 + 0.7 * v_normal.y);
    // Nearby water mirrors too little to carry a picture, so it is helped, as a film crew would.
    float help = 1.0 + min(4.0 * normalize(u_camera - v_position).y, 1.0);

    help *= 1.0 - 0.42 * silt * smoothstep(-0.002, 0.001, ground.height - u_water_level);
    color = vec4(help * water_ground(ground, u_camera, light / help, exposure, rings), 1.0);
}
