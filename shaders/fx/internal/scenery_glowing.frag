// Shows what the vertex stage worked out.
centroid in vec3 v_light;
out vec4 color;

void main() { color = vec4(v_light, 1.0); }
