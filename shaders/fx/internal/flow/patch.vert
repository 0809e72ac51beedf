// Covers a rectangle of the grid.
uniform vec4 u_patch; // its least and greatest corner, in shares of the grid

in vec3 a_position;

void main() {
    gl_Position = vec4(2.0 * mix(u_patch.xy, u_patch.zw, a_position.xz + 0.5) - 1.0, 0.0, 1.0);
}
