// A streak with soft sides and ends.
in vec2 v_place;
in vec3 v_light;
out vec4 color;

void main() { color = vec4(v_light * max(1.0 - dot(v_place, v_place), 0.0), 0.0); }
