// Lays a unit plane around one stroke of a letter.
in vec2 a_uv;
uniform vec4 u_stroke; // both ends
uniform vec2 u_sheet;
out vec2 v_place;

void main() {
    v_place = mix(min(u_stroke.xy, u_stroke.zw) - 2.6, max(u_stroke.xy, u_stroke.zw) + 2.6, a_uv);
    gl_Position = vec4(v_place / u_sheet * 2.0 - 1.0, 0.0, 1.0);
}
