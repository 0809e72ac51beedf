// For each slice, the rectangle around all that lies within `u_margin` cells of it.
uniform ivec4 u_grid;
uniform int u_margin;
uniform sampler2D u_rows;
out vec4 extent;

void main() {
    int slice = int(gl_FragCoord.x);
    vec2 low = vec2(1e4), high = vec2(0.0);
    for (int y = max(slice - u_margin, 0); y <= min(slice + u_margin, u_grid.y - 1); y++) {
        for (int z = 0; z < u_grid.z; z++) {
            vec2 row = texelFetch(u_rows, ivec2(z, y), 0).xy;
            if (row.y == 0.0) continue;
            low = min(low, vec2(row.x, float(z)));
            high = max(high, vec2(row.y, float(z + 1)));
        }
    }
    float margin = float(u_margin);
    extent = vec4(max(low - margin, 0.0), min(high + margin, vec2(u_grid.xz)));
    if (high.x == 0.0) extent = vec4(0.0);
}
