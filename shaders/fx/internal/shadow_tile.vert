// Lays a unit plane over one tile of an atlas.
in vec2 a_uv;
uniform vec4 u_tile; // column and row; then columns and rows
out vec2 v_uv;

void main() {
    v_uv = a_uv;
    gl_Position = vec4((u_tile.xy + a_uv) / u_tile.zw * 2.0 - 1.0, 0.0, 1.0);
}
