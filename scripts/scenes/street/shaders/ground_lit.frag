// Folds the ground's maps and its light into one, for ground_low.frag. An alpha of 0 is sheltered.
#include "ground_map.glsl"

in vec2 v_uv;
uniform sampler2D u_ground_color, u_ground_finish, u_ground_light;
uniform vec4 u_ground_area;
uniform vec3 u_sky_zenith;
out vec4 color;

void main() {
    vec2 xz = ground_xz(v_uv);
    vec4 paving = texture(u_ground_color, v_uv);
    vec4 baked = texture(u_ground_light, (xz - u_ground_area.xy) * u_ground_area.zw);
    float exposure = texture(u_ground_finish, v_uv).a;
    vec3 light = (baked.rgb + baked.a * u_sky_zenith) * (1.0 - 0.2 * exposure);
    color =
        vec4(paving.rgb * sqrt(4.0 * light), exposure < 0.5 && abs(xz.x) > 3.6 ? 0.0 : paving.a);
}
