uniform vec3 u_tint;
in vec3 v_normal;
in vec2 v_uv;
out vec4 color;

void main() {
    float light = 0.6 + 0.4 * normalize(v_normal).y;
#ifdef SQUARES
    ivec2 square = ivec2(v_uv * float(SQUARES));
    light *= (square.x + square.y) % 2 == 0 ? 1.0 : 0.6;
#endif
    color = vec4(u_tint * light, 1.0);
}
