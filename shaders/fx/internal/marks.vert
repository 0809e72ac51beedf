// Lays a mesh flat on the map of `fx.marks`.
in vec3 a_position;
in vec3 a_normal; // of a lane, its level direction to one side
in vec2 a_uv;
in mat4 a_model;
uniform vec3 u_marks_area;
out vec2 v_place, v_aside, v_uv;

void main() {
    v_place = 2.0 * a_position.xz;
    v_aside = a_normal.xz;
    v_uv = a_uv;
    vec2 xz = (a_model * vec4(a_position, 1.0)).xz;
    gl_Position = vec4(2.0 * (xz - u_marks_area.xy) * u_marks_area.z - 1.0, 0.0, 1.0);
}
