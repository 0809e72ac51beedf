// Looks up the light volume of `fx.bake`.

uniform bool u_baked;
uniform sampler3D u_baked_light; // rgb: mean radiance of the lights; a: of the sky, over the zenith's
uniform sampler3D u_baked_flow;  // where light comes from, and how one-sidedly: 0 to 1 long
uniform vec3 u_baked_min;
uniform vec3 u_baked_scale; // one over the volume's size
uniform vec3 u_baked_cell;  // metres

// The volume's slices are level, since scenes are wider than they are tall.
vec3 baked_place(vec3 position) {
    return ((position - u_baked_min) * u_baked_scale).xzy;
}

vec3 baked_ambient(vec3 position, vec3 normal, vec3 zenith, vec3 ground) {
    vec3 place = baked_place(position + normal * u_baked_cell); // cells inside walls are dark
    vec4 light = textureLod(u_baked_light, place, 0.0);
    float facing = dot(normal, textureLod(u_baked_flow, place, 0.0).xyz);
    vec3 mean = light.rgb + light.a * (zenith + 1.5 * ground);
    return mean * max(1.0 + 1.7 * facing, 0.25);
}
