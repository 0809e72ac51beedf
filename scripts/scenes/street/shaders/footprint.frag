// The lower a thing hangs, the darker the ground beneath it.
in float v_height;
out vec4 color;

void main() { color = vec4(1.2 - 1.2 * v_height); }
