// One stroke as bold paint, as a neon tube, and as the tube's glow.
in vec2 v_place;
uniform vec4 u_stroke;
out vec4 color;

void main() {
    vec2 from = v_place - u_stroke.xy, line = u_stroke.zw - u_stroke.xy;
    float away =
        length(from - line * clamp(dot(from, line) / max(dot(line, line), 1e-6), 0.0, 1.0));
    vec2 covered = clamp((vec2(0.47, 0.25) - away) / fwidth(v_place.x) + 0.5, 0.0, 1.0);
    float glow = max(1.0 - away / 2.5, 0.0);
    color = vec4(covered, glow * glow, 1.0);
}
