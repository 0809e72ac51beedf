// Multiplies the image by the light that contact shadows leave: the mean of the nearest four
// texels, less those that show another surface, which would draw a light line around things.
uniform sampler2D u_left; // r: the share of light; g: the depth that it is for
uniform sampler2D u_depth;
in vec2 v_uv;
out vec4 color;

void main() {
    float depth = texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r;
    ivec2 size = textureSize(u_left, 0), first = ivec2(v_uv * vec2(size) - 0.5);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 texel = texelFetch(u_left, min(first + (ivec2(i, i >> 1) & 1), size - 1), 0).rg;
        float apart = 25.0 * (texel.g - depth) / max(1.0 - depth, 1e-6); // 1 at 4% of the distance
        sum += vec2(texel.r, 1.0) / (1.0 + apart * apart * apart * apart);
    }
    color = vec4(vec3(sum.x / sum.y), 1.0);
}
