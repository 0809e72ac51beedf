// Looks at a mesh along one axis of a grid, with a pixel for each column of cells.
in vec3 a_position;
in vec2 a_uv;
in vec2 a_uv2;
in vec4 a_color;
in mat4 a_model;
uniform vec3 u_corner;
uniform float u_cell;
uniform ivec4 u_grid;
uniform ivec3 u_axes; // across, up, and into the view
uniform bool u_backward;
uniform float u_beyond; // cells past the grid that count
out vec3 v_place;       // in cells
out vec4 v_uvs;
out vec4 v_color;

void main() {
    v_place = ((a_model * vec4(a_position, 1.0)).xyz - u_corner) / u_cell;
    v_uvs = vec4(a_uv, a_uv2);
    v_color = a_color;
    vec3 cells = vec3(u_grid.xyz), clip = 2.0 * v_place / cells - 1.0;
    float depth = clip[u_axes.z] * cells[u_axes.z] / (cells[u_axes.z] + 1.0 + 2.0 * u_beyond);
    gl_Position = vec4(clip[u_axes.x], clip[u_axes.y], u_backward ? -depth : depth, 1.0);
}
