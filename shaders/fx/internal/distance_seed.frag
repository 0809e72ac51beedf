// Writes a point's place, normal and colour.
flat in vec4 v_first;
flat in vec4 v_second;
flat in vec4 v_third;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out vec4 third;

void main() {
    first = v_first;
    second = v_second;
    third = v_third;
}
