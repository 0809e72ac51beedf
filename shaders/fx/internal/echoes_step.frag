// One tick of the wave equation on a grid.
uniform sampler2D u_waves; // the height now, and a tick ago
uniform sampler2D u_ground;
uniform vec4 u_area; // the least x and z, then the size
uniform float u_level;
uniform float u_courant; // cells that a wave crosses in a tick
uniform vec4 u_dents[8]; // x, z, radius, depth
uniform int u_dent_count;

in vec2 v_uv;
out vec4 color;

const float MOMENTUM_KEPT = 0.99;

bool dry(ivec2 cell) { return texelFetch(u_ground, cell, 0).r > u_level; }

// A dry neighbour, like one past the edge, takes the centre's height, which reflects the wave.
float neighbour(ivec2 cell, float center) {
    cell = clamp(cell, ivec2(0), textureSize(u_waves, 0) - 1);
    return dry(cell) ? center : texelFetch(u_waves, cell, 0).r;
}

void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    vec2 h = texelFetch(u_waves, cell, 0).rg;
    float around = neighbour(cell + ivec2(1, 0), h.x) + neighbour(cell - ivec2(1, 0), h.x) +
                   neighbour(cell + ivec2(0, 1), h.x) + neighbour(cell - ivec2(0, 1), h.x);
    h = vec2(h.x + MOMENTUM_KEPT * (h.x - h.y) + u_courant * u_courant * (around - 4.0 * h.x), h.x);

    // A dent's raised rim holds the water that it pushed aside, so that the level does not sink.
    for (int i = 0; i < u_dent_count; i++) {
        vec2 offset = (u_area.xy + v_uv * u_area.zw - u_dents[i].xy) / u_dents[i].z;
        float square = dot(offset, offset);
        h -= u_dents[i].w * (1.0 - square) * exp(-square);
    }
    color = vec4(dry(cell) ? vec2(0.0) : h, 0.0, 1.0);
}
