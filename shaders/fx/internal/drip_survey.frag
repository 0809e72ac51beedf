// Records where a surface is.
in vec3 v_position;
out vec4 place;

void main() { place = vec4(v_position, 1.0); }
