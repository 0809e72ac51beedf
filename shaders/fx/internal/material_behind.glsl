// What is seen through a material, from a copy of the image that was drawn before it.
#ifndef MATERIAL_TRANSMISSION // so that it compiles alone
#define MATERIAL_TRANSMISSION 1
#endif
#include "fx/internal/material_lobes.glsl"
#include "fx/material.glsl"

uniform sampler2D u_behind; // with mipmaps
uniform mat4 u_view_projection;
#ifdef fx_has_u_behind_sky
uniform vec3 u_behind_sky; // stands in where the image is transparent
#endif

// `scale` is the metres in a unit of the mesh.
vec3 behind_light(Material m, vec3 eye, float scale) {
    vec3 ray = refract(normalize(m.position - eye), m.normal, 1.0 / max(m.ior, 1.0));
    vec4 clip = u_view_projection * vec4(m.position + ray * (m.thickness * scale), 1.0);
    vec2 uv = 0.5 + 0.5 * clip.xy / max(clip.w, 1e-4);

    // A lobe of roughness r covers about r² / 8 of the image's height.
    float blur = lobes_blur_through(m.roughness, m.ior);
    vec2 size = vec2(textureSize(u_behind, 0));
    float texels = 0.125 * blur * blur * size.y, level = log2(max(texels, 1.0));
    vec2 apart = 0.5 * texels / size; // four taps hide the level's own texels
    vec4 light = textureLod(u_behind, uv + apart * vec2(1.0, 0.4), level);
    light += textureLod(u_behind, uv + apart * vec2(-0.4, 1.0), level);
    light += textureLod(u_behind, uv + apart * vec2(-1.0, -0.4), level);
    light = 0.25 * (light + textureLod(u_behind, uv + apart * vec2(0.4, -1.0), level));
#ifdef fx_has_u_behind_sky
    light.rgb += u_behind_sky * (1.0 - light.a);
#endif
    return light.rgb;
}
