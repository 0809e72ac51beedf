// A level square under a ball.

in vec3 a_position;
in vec2 a_uv;
in mat4 a_model; // the scale along x is the ball's radius, and along y its centre's height in radii
uniform mat4 u_view_projection;
out vec2 v_uv;
out float v_height;

void main() {
    v_uv = a_uv;
    v_height = a_model[1].y;
    gl_Position = u_view_projection * vec4(a_model[3].xyz + a_position * a_model[0].x, 1.0);
}
