// A glass tube of glowing gas: brightest through the middle, so that its rim keeps the colour.
#include "fx/lighting.glsl"

in vec3 v_position;
in vec3 v_normal;
uniform vec3 u_camera;
uniform vec3 u_emissive; // cd/m2, the mean across the tube
out vec4 color;

void main() {
    vec3 normal = normalize(v_normal);
    float facing = dot(normal, normalize(u_camera - v_position));
    float core = facing * facing * facing * facing;
    float profile = 0.06 + 0.94 * (315.0 / 128.0) * core * core; // core^2 averages 128 / 315
    profile =
        mix(profile, 1.0, smoothstep(0.3, 1.6, length(fwidth(normal)))); // too thin to resolve
    vec3 glow = u_emissive * (u_exposure * profile);
    vec3 glass = 0.3 * sky_ambient(v_normal, u_sky_zenith, u_sky_ground);
    color = vec4(lighting_fog(glow + glass, v_position, u_camera), 1.0);
}
