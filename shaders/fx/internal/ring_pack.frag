// Packs the tile's slope into bytes, for fx/ripples.glsl. Its length goes with it, so that each mip
// knows how much slope it averaged away. Alpha makes the three signed channels sum to zero: a
// driver may round every mip upwards, and what they then sum to shows by how much.
uniform sampler2D u_sum;

out vec4 color;

const float STEEPEST = 0.23;

void main() {
    vec2 slope = texelFetch(u_sum, ivec2(gl_FragCoord.xy), 0).rg;
    slope *= STEEPEST / max(length(slope), STEEPEST);
    vec2 steps = round(slope * 1.5 * 255.0);
    color = vec4(128.0 + steps, 4.0 * 255.0 * length(slope), 128.0 - steps.x - steps.y) / 255.0;
}
