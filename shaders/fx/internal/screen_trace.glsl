// Follows a ray through the small image of `fx.reflections`, to the first thing that it passes
// behind.

uniform sampler2D u_lighting_reflections; // rgb: radiance; a: metres ahead of the camera
uniform mat4 u_reflections_matrix;        // from the world to that image's clip space
uniform vec4 u_reflections_ahead;         // the plane from which `a` is measured
uniform float u_reflections_reach;        // metres
uniform int u_reflections_steps;

const float SCREEN_ROUGHEST = 0.55;

// xy: where a point shows; z: how far it lies behind what shows there, in metres.
vec3 screen_look(vec3 point) {
    vec4 clip = u_reflections_matrix * vec4(point, 1.0);
    vec2 uv = 0.5 + 0.5 * clip.xy / max(clip.w, 1e-4);
    ivec2 size = textureSize(u_lighting_reflections, 0);
    ivec2 texel = min(ivec2(clamp(uv, 0.0, 1.0) * vec2(size)), size - 1);
    float seen =
        texelFetch(u_lighting_reflections, texel, 0).a; // a filter would invent depths at edges
    return vec3(uv, dot(u_reflections_ahead, vec4(point, 1.0)) - seen);
}

// The radiance along `ray`, with how far to trust it in `a`.
vec4 screen_trace(vec3 position, vec3 ray, float roughness) {
    if (roughness >= SCREEN_ROUGHEST) return vec4(0.0);
    float depth = dot(u_reflections_ahead, vec4(position, 1.0));
    float slack = 0.006 * depth + 0.002; // for the image's coarse pixels and half floats
    // At a slant, the surface's own pixels stand in front of it by more than that.
    slack += clamp(abs(screen_look(position).z), 0.0, 4.0 * slack);
    float approach = -dot(u_reflections_ahead.xyz, ray);
    float reach = min(u_reflections_reach, 0.9 * depth / max(approach, 1e-4));

    float before = 0.0, after = -1.0;
    for (int i = 1; i <= u_reflections_steps; i++) {
        float share = float(i) / float(u_reflections_steps);
        float along = 3.0 * slack + reach * share * share; // short steps first
        float behind = screen_look(position + ray * along).z - slack;
        if (behind > 0.0 && behind < 2.0 * (along - before) + 0.2) {
            after = along;
            break;
        }
        before = along;
    }
    if (after < 0.0) return vec4(0.0);
    for (int i = 0; i < 5; i++) {
        float middle = 0.5 * (before + after);
        if (screen_look(position + ray * middle).z > slack)
            after = middle;
        else
            before = middle;
    }
    vec3 hit = screen_look(position + ray * after);
    vec2 margin = min(hit.xy, 1.0 - hit.xy);
    float trust = smoothstep(0.0, 0.06, min(margin.x, margin.y));
    trust *= 1.0 - smoothstep(0.15, 0.3, hit.z - slack - 0.05 * after); // it only passed behind
    trust *= 1.0 - smoothstep(0.7, 1.0, after / max(reach, 1e-4));
    trust *= 1.0 - smoothstep(0.35, SCREEN_ROUGHEST, roughness);
    // The mip whose texels are about as wide as the lobe, which spans 2 roughness² radians.
    float lobe = 2.0 * roughness * roughness * after / max(depth - approach * after, 1e-3);
    float level = log2(max(lobe * float(textureSize(u_lighting_reflections, 0).y), 1.0));
    return vec4(textureLod(u_lighting_reflections, hit.xy, level).rgb, trust);
}
