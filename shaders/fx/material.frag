// The fragment stage of `fx.material`: glTF's metallic-roughness model under `fx.lighting`.
#include "fx/lighting.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_color;
uniform vec3 u_camera;
#ifdef GL_ES // which has no initialisers
uniform vec4 u_color;
uniform float u_roughness, u_normal_scale, u_occlusion_strength;
#else
uniform vec4 u_color = vec4(1.0);
uniform float u_roughness = 0.6;
uniform float u_normal_scale = 1.0;
uniform float u_occlusion_strength = 1.0;
#endif
uniform float u_metallic;
uniform vec3 u_emissive; // cd/m2
uniform float u_alpha_cutoff;
uniform sampler2D u_color_map, u_metallic_roughness_map, u_emissive_map;
uniform sampler2D u_normal_map, u_occlusion_map;
out vec4 color;

vec3 mapped_normal(vec3 normal) {
    // Meshes carry no tangents, so the map's axes come from how uv changes across the screen.
    vec3 across = dFdx(v_position), up = dFdy(v_position);
    vec2 uv_across = dFdx(v_uv), uv_up = dFdy(v_uv);
    float hand = uv_across.x * uv_up.y < uv_across.y * uv_up.x ? -1.0 : 1.0;
    vec3 u_axis = (across * uv_up.y - up * uv_across.y) * hand;
    vec3 v_axis = (up * uv_across.x - across * uv_up.x) * hand;
    u_axis -= normal * dot(normal, u_axis);
    v_axis -= normal * dot(normal, v_axis);
    vec3 bent = 2.0 * texture(u_normal_map, v_uv).xyz - 1.0;
    bent.xy *=
        u_normal_scale * inversesqrt(max(vec2(dot(u_axis, u_axis), dot(v_axis, v_axis)), 1e-30));
    return normalize(u_axis * bent.x + v_axis * bent.y + normal * max(bent.z, 1e-3));
}

void main() {
    vec4 base = u_color * v_color;
#ifdef MATERIAL_COLOR_MAP
    base *= texture(u_color_map, v_uv);
#endif
    vec3 normal = normalize(v_normal);
#ifdef MATERIAL_NORMAL_MAP
    normal = mapped_normal(normal);
#endif
    Surface surface = lighting_surface(v_position, gl_FrontFacing ? normal : -normal, base.rgb);
    surface.metallic = u_metallic;
    surface.roughness = u_roughness;
    surface.emission = u_emissive;
#ifdef MATERIAL_METALLIC_ROUGHNESS_MAP
    vec3 finish = texture(u_metallic_roughness_map, v_uv).rgb;
    surface.roughness *= finish.g;
    surface.metallic *= finish.b;
#endif
#ifdef MATERIAL_EMISSIVE_MAP
    surface.emission *= texture(u_emissive_map, v_uv).rgb;
#endif
#ifdef MATERIAL_OCCLUSION_MAP
    surface.occlusion = mix(1.0, texture(u_occlusion_map, v_uv).r, u_occlusion_strength);
#endif
#ifdef MATERIAL_MASK
    if (base.a < u_alpha_cutoff) discard;
#endif
#ifndef MATERIAL_BLEND
    base.a = 1.0;
#endif
    color = vec4(lighting_fog(lighting_shade(surface, u_camera), v_position, u_camera), base.a);
}
