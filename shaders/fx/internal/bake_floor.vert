// Lays a floor out flat over its light map.
in vec3 a_position;
uniform vec3 u_corner;
uniform vec2 u_span;
out vec3 v_position;

void main() {
    v_position = a_position;
    gl_Position = vec4((a_position.xz - u_corner.xz) / u_span * 2.0 - 1.0, 0.0, 1.0);
}
