// One step of the Gray-Scott reaction: coral eats food to make more of itself, and both spread.
uniform sampler2D u_chemicals, u_before, u_after;
uniform float u_feed, u_kill;
out vec4 chemicals;

const vec2 DIFFUSION = vec2(0.09, 0.045); // cells squared in a step; above 1/6 is unstable

vec2 in_cell(float number) {
    int width = textureSize(u_chemicals, 0).x, row = int((number + 0.5) / float(width));
    return texelFetch(u_chemicals, ivec2(int(number) - row * width, row), 0).rg;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec3 before = texelFetch(u_before, texel, 0).xyz, after = texelFetch(u_after, texel, 0).xyz;
    vec2 here = texelFetch(u_chemicals, texel, 0).rg, around = vec2(0.0);
    for (int axis = 0; axis < 3; axis++) {
        around += in_cell(before[axis]) + in_cell(after[axis]) - 2.0 * here;
    }
    float eaten = here.r * here.g * here.g;
    vec2 reaction = vec2(u_feed * (1.0 - here.r) - eaten, eaten - (u_feed + u_kill) * here.g);
    chemicals = vec4(here + DIFFUSION * around + reaction, 0.0, 1.0);
}
