// Squares of pale and dark marble, polished enough to mirror what stands on them.
#include "fx/lighting.glsl"
#include "fx/melt.glsl"
#include "fx/mirror.glsl"

const float SQUARE = 0.12; // metres

in vec3 v_position;
uniform vec3 u_camera;
uniform sampler2D u_noise;
uniform float u_embers; // the radius of a glowing puddle, in metres
out vec4 color;

void main() {
    vec2 place = v_position.xz / SQUARE + 0.5, cell = floor(place);
    vec2 wave = sin(BRDF_PI * place);
    wave = clamp(wave / (fwidth(place) * BRDF_PI * 0.7), -1.0, 1.0);
    vec4 noise = texture(u_noise, place * vec2(0.11, 0.2) + cell.yx * 0.37);
    float vein = 1.0 - smoothstep(0.0, 0.05, abs(noise.r + 0.15 * noise.a - 0.57));
    vec3 pale = vec3(0.3, 0.27, 0.22) * (0.85 + 0.3 * noise.g - 0.2 * vein * noise.b);
    vec3 dark = vec3(0.016, 0.022, 0.026) * (0.7 + 0.6 * noise.g + 1.5 * vein * noise.b);
    vec3 albedo = mix(pale, dark, 0.5 + 0.5 * wave.x * wave.y);

    vec3 up = vec3(0.0, 1.0, 0.0), view = normalize(v_position - u_camera);
    Surface surface = lighting_surface(v_position, up, albedo);
    surface.roughness = 0.03;
    float from_middle = length(v_position.xz);
    vec3 light =
        lighting_shade_lamps(surface, u_camera) + albedo * lighting_ambient(v_position, up);
    light +=
        mirror_sample(v_position, reflect(view, up), 0.1).rgb * brdf_fresnel(vec3(0.08), -view.y);
    float glow = u_embers / (from_middle + 0.3 * u_embers + 1e-3);
    light += (albedo + 0.03) * melt_glow(0.8) * 1.4 * min(glow * glow * glow, 1.0);
    color = vec4(light / (1.0 + 7.0 * from_middle * from_middle), 1.0); // a pool of light
}
