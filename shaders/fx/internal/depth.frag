// For passes that keep only depth.
out vec4 color;

void main() { color = vec4(0.0, 0.0, 0.0, 1.0); }
