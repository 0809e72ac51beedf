// The outline of a liquid, or of the model that melts into it.
in vec4 v_liquid;

void main() {
    if (v_liquid.w < 0.0) discard;
}
