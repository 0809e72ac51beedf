// Shades a melting mesh, and the drips and puddle of a mesh or a model.
#include "fx/internal/melt_looks.glsl"
#include "fx/internal/melt_palette.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec3 v_color;
uniform vec3 u_camera;
out vec4 color;

// Slow folds that spread from the middle. `outward` is 0 there and 1 at the edge.
vec3 puddle_slope(vec2 xz, float outward) {
    vec2 wander = sin(xz.yx * 45.0 + 2.0 * sin(xz * 31.0));
    float fold = cos(19.0 * outward + 1.3 * (wander.x + wander.y) +
                     0.25 * u_melt_height / BAND / u_melt_unit);
    vec2 slope = xz / max(length(xz), 1e-4) * (0.6 + fold) + 0.6 * wander;
    return vec3(slope.x, 0.0, slope.y);
}

void main() {
    vec3 normal = normalize(v_normal), cap = normalize(v_cap_normal);
    Melting melting = melting_at(v_position, u_camera);
    if (u_melt_part == BODY) {
#ifdef MELT_CLASSIC
        // The formula moves only positions, so the cap's normal comes from its triangles.
        cap = cross(dFdx(v_position), dFdy(v_position));
        cap = normalize(normalize(v_cap_normal) + cap / max(length(cap), 1e-30));
#else
        if (melt_is_brim()) discard;
#endif
        // Leaning the wall's last stretch towards the cap rounds the lip.
        melting.liquid = melt_cap_share();
        normal = normalize(mix(gl_FrontFacing ? normal : -normal, cap, melting.liquid * 0.999));
        melting.liquid *= u_melt_heat;
    }
    if (u_melt_part == PUDDLE) {
        if (!gl_FrontFacing) normal = vec3(0.0, -1.0, 0.0);
        normal = normalize(normal + SWELL * puddle_slope(v_local.xz, v_local.w));
    }
    Surface surface = lighting_surface(v_position, normal, u_melt_color * v_color);
#ifdef MELT_PALETTE
    if (u_melt_part == PUDDLE) { // what melted first has spread the farthest
        float level = mix(max(u_melt_height / u_melt_top, 0.0), 1.0, v_local.w * v_local.w);
        surface.albedo = u_melt_color * mix(melt_palette(v_local.xz, level, 1.6), v_color, 0.15);
    }
#endif
    vec4 shaded = melt_look(surface, melting);
    shaded.rgb += lighting_shade(surface, u_camera);
    color = shaded.a * vec4(lighting_fog(shaded.rgb / shaded.a, v_position, u_camera), 1.0);
}
