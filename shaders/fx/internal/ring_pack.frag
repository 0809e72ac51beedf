// Stores the tile's slope with its square, so that each mip knows how much slope it averaged away.
// fx/ripples.glsl unpacks it.
uniform sampler2D u_sum;

out vec4 color;

void main() {
    vec2 slope = clamp(texelFetch(u_sum, ivec2(gl_FragCoord.xy), 0).rg, -0.24, 0.24);
    color = vec4(2.0 * slope + 128.0 / 255.0, min(16.0 * dot(slope, slope), 1.0), 1.0);
}
