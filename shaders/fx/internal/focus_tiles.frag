// The widest blur in front of the focus, in each tile of the halved image.
uniform sampler2D u_radii;
uniform vec2 u_resolution;
out vec4 color;

void main() {
    ivec2 size = textureSize(u_radii, 0), tile = ivec2(gl_FragCoord.xy);
    ivec2 from = tile * size / ivec2(u_resolution), to = (tile + 1) * size / ivec2(u_resolution);
    float widest = 0.0;
    for (int y = from.y; y < to.y; y++)
        for (int x = from.x; x < to.x; x++) {
            vec2 radius = texelFetch(u_radii, ivec2(x, y), 0).xy;
            widest = max(widest, -radius.x / radius.y);
        }
    color = vec4(widest);
}
