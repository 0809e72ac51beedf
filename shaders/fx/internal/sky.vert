// Lays a unit plane over the screen at the far plane, so that only bare pixels are shaded.
in vec2 a_uv;
uniform mat4 u_view, u_projection;
out vec3 v_direction;

void main() {
    vec2 screen = 2.0 * a_uv - 1.0;
    vec2 slope = (screen + u_projection[2].xy) / vec2(u_projection[0][0], u_projection[1][1]);
    v_direction = vec3(u_projection[3][3] == 0.0 ? slope : vec2(0.0), -1.0) * mat3(u_view);
    gl_Position = vec4(screen, 0.999999, 1.0);
}
