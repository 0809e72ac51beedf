in float v_shade;
uniform float u_tint;
uniform sampler2D u_table;
out vec4 color;

void main() {
    float shade = u_tint + v_shade + texelFetch(u_table, ivec2(0), 0).r; // shade
    if (u_tint < 0.0) discard;
    color = vec4(shade / 256.0, 0.0, 0.0, 1.0);
}
