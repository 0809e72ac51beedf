// Rough things in firelight. Near the bed they are sooty, and those that burn glow in their cracks.
#include "fx/lighting.glsl"
#include "glow.glsl"
#include "turbulence.glsl"

uniform vec3 u_camera;
uniform float u_time, u_bed;
in vec3 v_position, v_normal;
in vec4 v_color;
out vec4 color;

void main() {
    vec3 coarse = turbulence(v_position * vec3(9.0, 22.0, 9.0));
    vec3 fine =
        turbulence(v_position.zxy * 38.0 + coarse) + 0.6 * turbulence(v_position.yzx * 97.0);
    float from_bed = length(v_position * vec3(1.0, 0.55, 1.0)) / u_bed + 0.1 * coarse.z;

    vec3 albedo = v_color.rgb * (1.0 + 0.3 * coarse.x + 0.3 * fine.x);
    if (v_color.r > 0.4) albedo *= mix(0.1, 1.0, smoothstep(-0.6, -0.3, coarse.y)); // birch bark
    albedo = mix(vec3(0.012), albedo, smoothstep(0.55, 1.05, from_bed));
    Surface surface =
        lighting_surface(v_position, normalize(normalize(v_normal) + 0.25 * fine), albedo);
    surface.roughness = 0.9;
    // The stones shade the ground just outside them.
    float shade =
        smoothstep(0.72, 1.05, length(v_position.xz) + 5.0 * v_position.y + 0.05 * coarse.x);
    vec3 light = lighting_shade(surface, u_camera) * mix(0.2, 1.0, shade);

    float breath = turbulence(v_position * 7.0 + vec3(0.0, -0.7 * u_time, 0.0)).x;
    float crack = 1.0 - smoothstep(0.0, 0.3, abs(fine.y));
    float heat =
        v_color.a * (1.0 - smoothstep(0.2, 0.85, from_bed)) * (0.45 + 0.4 * crack + 0.2 * breath);
    light += 5.0 * glow(750.0 + 750.0 * heat);
    color = vec4(lighting_fog(light, v_position, u_camera), 1.0);
}
