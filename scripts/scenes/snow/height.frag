// Writes the height of what is drawn.
in vec3 v_position;
out vec4 height;

void main() { height = vec4(v_position.y); }
