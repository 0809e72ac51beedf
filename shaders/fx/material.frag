// The fragment stage of `fx.material`: glTF's materials under `fx.lighting`.
#include "fx/internal/material_inputs.glsl"
#include "fx/lighting.glsl"
#if defined(MATERIAL_LAYERED) && defined(fx_has_u_material_quick)
#include "fx/internal/material_quick.glsl"
#elif defined(MATERIAL_LAYERED) && defined(fx_has_u_exposure)
#include "fx/internal/material_layers.glsl"
#endif
#ifdef MATERIAL_BEHIND
#include "fx/internal/material_behind.glsl"
#endif
#if defined(MATERIAL_WET) && defined(fx_has_u_wet_amount)
#include "fx/internal/material_wet.glsl"
#endif
#if defined(MATERIAL_MELT) && defined(MATERIAL_LIQUID)
#include "fx/internal/liquid_material.glsl"
#elif defined(MATERIAL_MELT)
#include "fx/internal/melt_material.glsl"
#endif

uniform vec3 u_camera;
uniform float u_alpha_cutoff;
// Without an image to look through, glass takes three draws. The first two multiply the target.
const int DEPTH_STEP = 1, TINT_STEP = 2;
uniform int u_material_step;
out vec4 color;

// Their bodies follow this file.
#ifdef MATERIAL_HOOK
uniform float u_time;
void material_hook(inout Material m);
#endif
#ifdef MATERIAL_FINISH
vec3 material_finish(vec3 light, Material m);
#endif

vec3 material_shade(Material m, vec3 smooth_normal, out vec3 through) {
    through = vec3(0.0);
#if defined(MATERIAL_UNLIT)
    return m.color.rgb;
#elif (defined(MATERIAL_LAYERED) || defined(MATERIAL_MELT)) && !defined(fx_has_u_exposure)
    return vec3(0.0); // a pass with no light, as for shadows, need not compile any
#elif defined(MATERIAL_LAYERED) && defined(fx_has_u_material_quick)
    return quick_shade(m, smooth_normal, u_camera, through);
#elif defined(MATERIAL_LAYERED)
    return layers_shade(m, smooth_normal, u_camera, through);
#else
    Surface surface = lighting_surface(m.position, m.normal, m.color.rgb);
    surface.metallic = m.metallic;
    surface.roughness = m.roughness;
    surface.emission = m.emission;
    surface.occlusion = m.occlusion;
    return lighting_shade(surface, u_camera);
#endif
}

void main() {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 front = normalize(v_normal), smooth_normal = side * front;
    Material m = material_read(front, side);
#ifdef MATERIAL_HOOK
    material_hook(m);
    m.normal = normalize(m.normal);
#endif
#ifdef MATERIAL_MELT
    bool left = melt_material(m, smooth_normal, u_camera);
#endif
#if defined(MATERIAL_WET) && defined(fx_has_u_wet_amount)
    wetness_apply(m, smooth_normal, u_camera,
                  Rest(v_rest_position, side * v_rest_normal, v_rest_up));
#endif
#ifdef MATERIAL_MELT // only now, since wetness takes derivatives
    if (!left) discard;
#endif
#ifdef MATERIAL_MASK
    if (m.color.a < u_alpha_cutoff) discard;
#endif
#ifndef MATERIAL_BLEND
    m.color.a = 1.0;
#endif
    vec3 through;
    vec3 light = material_shade(m, smooth_normal, through);
#ifdef MATERIAL_FINISH
    light = material_finish(light, m);
#endif
    color = vec4(lighting_fog(light, m.position, u_camera), m.color.a);
#ifdef MATERIAL_TRANSMISSION
    // What lies behind has its fog already.
    color.rgb -= through * u_fog_color * (1.0 - lighting_clarity(distance(m.position, u_camera)));
#ifdef MATERIAL_BEHIND
    color.rgb = min(color.rgb + through * behind_light(m, u_camera, v_scale), 6e4);
#else
    color = vec4(color.rgb * m.color.a, 0.0);
    if (u_material_step == DEPTH_STEP) color = vec4(1.0);
    if (u_material_step == TINT_STEP) color = vec4(mix(vec3(1.0), through, m.color.a), 1.0);
#endif
#endif
}
