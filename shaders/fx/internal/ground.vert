// Places the ground, a little deeper than it is, so that a floor or a rug that lies on it shows.
in vec3 a_position, a_normal;
in vec2 a_uv;
in vec4 a_color;
uniform mat4 u_view_projection, u_projection;
out vec3 v_position, v_normal;
out vec2 v_uv;
out vec4 v_color;
invariant gl_Position; // it is drawn over its own depth

const float SUNK = 2e-4;       // of its distance
const float SUNK_ORTHO = 2e-6; // of clip space

void main() {
    v_position = a_position;
    v_normal = a_normal;
    v_uv = a_uv;
    v_color = a_color;
    gl_Position = u_view_projection * vec4(a_position, 1.0);
    gl_Position.z += u_projection[3].w == 0.0 ? -SUNK * u_projection[3].z : SUNK_ORTHO;
}
