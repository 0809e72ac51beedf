// How a material takes a mesh's uvs and colours, in either stage.

// In the order of fx/internal/material_maps.lua.
const int MAP_COLOR = 0, MAP_METALLIC_ROUGHNESS = 1, MAP_EMISSIVE = 2, MAP_NORMAL = 3;
const int MAP_OCCLUSION = 4, MAP_TRANSMISSION = 5, MAP_GLOSSINESS = 6, MAP_SPECULAR_COLOR = 7;
const int MAP_SHEEN_COLOR = 8, MAP_CLEARCOAT = 9, MAP_THICKNESS = 10, MAP_SPECULAR = 11;
const int MAP_CLEARCOAT_ROUGHNESS = 12, MAP_SHEEN_ROUGHNESS = 13, MAP_CLEARCOAT_NORMAL = 14;

#ifdef MATERIAL_MAP_UVS
uniform vec4 u_map_uvs[30]; // two rows of a transform for each map; w is 1 for the second uv set

vec2 material_map_uv(int map, vec2 first, vec2 second) {
    vec4 u = u_map_uvs[2 * map], v = u_map_uvs[2 * map + 1];
    vec3 uv = vec3(u.w > 0.5 ? second : first, 1.0);
    return vec2(dot(u.xyz, uv), dot(v.xyz, uv));
}
#else
vec2 material_map_uv(int map, vec2 first, vec2 second) { return first; }
#endif

vec4 material_vertex_color(vec4 given) {
#ifdef MATERIAL_SRGB_VERTEX_COLORS
    vec3 stored = max(given.rgb, 0.0);
    vec3 curve = pow((stored + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(stored / 12.92, curve, step(0.04045, stored)), given.a);
#else
    return given;
#endif
}
