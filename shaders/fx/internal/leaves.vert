// Sways a card of leaves and lights it at its corners, from the front and through from behind.
#include "fx/gusts.glsl"
#include "fx/lighting.glsl"

in vec3 a_position;
in vec3 a_normal; // out from the crown
in vec2 a_uv;
in vec4 a_color;
in mat4 a_model;
uniform mat4 u_view_projection;
uniform vec3 u_camera;
uniform vec2 u_sway; // metres, and a phase that may wrap at 2 pi
out vec2 v_uv;
out vec3 v_body, v_gloss, v_fog;

#ifdef BAKED
#define u_baked true
#endif

void main() {
    vec3 position = (a_model * vec4(a_position, 1.0)).xyz;
    vec3 normal = normalize(mat3(a_model) * a_normal);
    vec3 gust = sin(vec3(3.0, 7.0, 4.0) * u_sway.y + position.zxy * vec3(0.7, 2.3, 1.1));
    vec3 swayed = position + gust * u_sway.x * (0.4 + 0.6 * a_uv.y);
    if (u_gust.z > 0.0) { // boughs lean and toss, and leaves flutter
        float toss = sin(gust_phase(443.0) + dot(position, vec3(0.9, 0.7, 0.8)));
        vec3 flutter = sin(gust_phase(2039.0) + position.yzx * 7.0);
        swayed += gust_at(position) * (vec3(u_gust.xy, -0.2 * toss).xzy * (0.22 + 0.13 * toss) +
                                       flutter * (0.06 * a_uv.y));
    }
    gl_Position = u_view_projection * vec4(swayed, 1.0);

    vec3 front = sky_ambient(normal, u_sky_zenith, u_sky_ground);
    vec3 back = sky_ambient(-normal, u_sky_zenith, u_sky_ground);
    if (u_baked) {
        vec3 flow, mean = baked_light(position + 0.5 * normal * u_baked_cell, u_sky_zenith,
                                      u_sky_ground, flow);
        front = mean * max(1.0 + 2.0 * dot(flow, normal), 0.2);
        back = mean * max(1.0 - 2.0 * dot(flow, normal), 0.2);
    }
    float sun = dot(normal, u_sun_direction);
    front += u_sun_irradiance * max(0.3 + 0.7 * sun, 0.0) / BRDF_PI;
    for (int i = 0; i < (u_baked && u_lamps_unbaked == 0u ? 0 : u_lamp_count); i++) {
        vec3 to_lamp;
        vec3 irradiance =
            lighting_lamp(i, position, to_lamp) * lighting_lamp_shadow(i, position, normal);
        front += irradiance * lighting_lamp_matt(i) * (0.5 + 0.5 * dot(normal, to_lamp)) / BRDF_PI;
    }
    front += lighting_local_irradiance(position, 0.5 * normal) * (1.5 / BRDF_PI);
    const vec3 THROUGH = vec3(0.7, 0.8, 0.25); // light that has crossed a leaf is yellower
    float clear = lighting_clarity(distance(position, u_camera));
    v_body = 2.0 * a_color.rgb * (front + back * THROUGH) * clear;
    v_gloss = 1.6 * a_color.g * (front + 0.5 * back) * clear;
    v_fog = u_fog_color * (1.0 - clear);
    v_uv = a_uv;
}
