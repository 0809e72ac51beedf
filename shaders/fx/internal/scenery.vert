// The vertex stage of `fx.scenery`.
#include "fx/gusts.glsl"
#include "fx/internal/quick_light.glsl"

in vec3 a_position;
in vec3 a_normal;
in vec2 a_uv;
in vec4 a_color;
in vec4 a_data;
in mat4 a_model;
uniform mat4 u_view_projection;
out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec4 v_color;
flat out vec4 v_data;
out vec3 v_ambient;

// Cloth is `loose` from 0 to 1 as its alpha falls from 1 to 0.8. Ripples run along it downwind.
void billow(float loose) {
    if (u_gust.z * loose <= 0.0) return;
    float blow = gust_at(v_position) + 0.12 * u_gust.z, along = v_position.x + v_position.z;
    vec2 phase = vec2(2.3, 5.9) * along - vec2(gust_phase(733.0), gust_phase(1621.0));
    v_position += v_normal * loose * blow * (0.05 + dot(sin(phase), vec2(0.075, 0.035)));
    float tilt = loose * blow * dot(cos(phase), vec2(0.17, 0.2));
    v_normal = normalize(v_normal - vec3(tilt, 0.0, tilt));
}

void main() {
    v_position = (a_model * vec4(a_position, 1.0)).xyz;
    v_normal = normalize(mat3(a_model) * a_normal);
    v_position = gust_swing(v_position, -a_data.y);
#ifdef CLOTH
    billow(clamp(5.0 - 5.0 * a_color.a, 0.0, 1.0));
#endif
    v_uv = a_uv;
    v_color = a_color;
    v_data = vec4(a_data.x, max(a_data.y, 0.0), a_data.zw);
#ifdef AMBIENT
    v_ambient = lighting_ambient(v_position, v_normal);
#if (defined(PLAIN) || defined(MATT)) && defined(OUTDOORS) && !defined(BAKED)
    v_ambient += quick_matt(v_position, v_normal);
#endif
#else
    v_ambient = vec3(0.0);
#endif
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
