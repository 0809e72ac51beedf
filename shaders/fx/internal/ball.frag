// A glossy ball that meets the water at a line: wet above it, and fading from sight below.
#include "fx/lighting.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec4 v_color;
uniform vec3 u_camera;
uniform float u_level;
uniform float u_fade_depth; // the depth at which it has faded to 1/e, in metres
out vec4 color;

void main() {
    vec3 normal = normalize(v_normal), to_eye = normalize(u_camera - v_position);
    float depth = u_level - v_position.y;
    float under = clamp(depth / max(fwidth(v_position.y), 1e-6) + 0.5, 0.0, 1.0);
    Surface surface = lighting_surface(v_position, normal, v_color.rgb);
    surface.roughness = 0.2;
    surface.albedo *= mix(0.4, 1.0, smoothstep(-0.9, 0.3, normal.y)); // in its own shade
    float through =
        (1.0 - brdf_fresnel(vec3(0.02), to_eye.y).r) * exp(-max(depth, 0.0) / u_fade_depth);
    vec3 light = lighting_fog(lighting_shade(surface, u_camera), v_position, u_camera);
    color = vec4(light, mix(1.0, 0.55 * through, under));
}
