// Covers some rows of the target.
uniform vec2 u_rows; // the first and the one past the last, in shares of its height

in vec3 a_position;

void main() {
    float y = mix(u_rows.x, u_rows.y, a_position.z + 0.5);
    gl_Position = vec4(2.0 * a_position.x, 2.0 * y - 1.0, 0.0, 1.0);
}
