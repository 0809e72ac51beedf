// Green marks the texels that are cells.
in float v_coral;
out vec4 cell;

void main() { cell = vec4(v_coral, 1.0, 0.0, 1.0); }
