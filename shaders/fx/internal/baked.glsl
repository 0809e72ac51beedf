// Looks up the light volume of `fx.bake`.

uniform bool u_baked;
uniform sampler3D u_baked_light; // rgb: the lamps' mean radiance; a: the sky's, over the zenith's
uniform sampler3D u_baked_flow;  // the mean of luminance times the direction that it comes from
uniform vec3 u_baked_min;
uniform vec3 u_baked_scale; // one over the volume's size
uniform float u_baked_cell; // metres
uniform bool u_baked_open;  // whether open sky lies past its sides, and not what its edge holds
// Since the bake: x, the share by which the exposure has grown; y, the sky's loss of luminance.
uniform vec2 u_baked_change;

// The mean radiance at a point. `flow` points to where it comes from, and is 1 long if all does.
vec3 baked_light(vec3 position, vec3 zenith, vec3 ground, out vec3 flow) {
    vec3 place = ((position - u_baked_min) * u_baked_scale).xzy; // slices are level
    vec4 light = textureLod(u_baked_light, place, 0.0);
    float gain = 1.0 + u_baked_change.x;
    vec3 mean = light.rgb * gain + light.a * (zenith + 1.5 * ground);
    flow = textureLod(u_baked_flow, place, 0.0).xyz * gain;
    float as_baked = dot(mean, vec3(0.2126, 0.7152, 0.0722)) + light.a * u_baked_change.y;
    flow /= max(as_baked, length(flow) + 1e-7);
    if (u_baked_open) {
        vec2 past_m = (abs(place.xy - 0.5) - 0.5) / u_baked_scale.xz;
        float open = clamp(0.5 * max(past_m.x, past_m.y), 0.0, 1.0);
        mean = mix(mean, (zenith + 1.5 * ground) / 3.0, open);
        flow = mix(flow, vec3(0.0, 0.35, 0.0), open);
    }
    return mean;
}

// How much more than the mean falls on a surface: smooth under a sky, a cosine under one lamp.
float baked_facing(vec3 flow, vec3 normal) {
    float facing = dot(flow, normal), focus = length(flow);
    float smooth_light = max(1.0 + 2.0 * facing, 0.2);
    return mix(smooth_light, 1.0 - focus + 4.0 * max(facing, 0.0), smoothstep(0.55, 1.0, focus));
}

vec3 baked_ambient(vec3 position, vec3 normal, vec3 zenith, vec3 ground) {
    vec3 flow; // cells inside walls are dark, so look one cell out
    vec3 mean = baked_light(position + normal * u_baked_cell, zenith, ground, flow);
    return mean * baked_facing(flow, normal);
}
