// A soft disc.
in vec2 v_place;
in vec4 v_color;
out vec4 color;

void main() { color = v_color * (1.0 - smoothstep(0.4, 1.0, length(v_place))); }
