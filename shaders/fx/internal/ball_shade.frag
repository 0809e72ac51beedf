// The share of the sky that a ball hides from the ground beneath it. The plane is 6 radii wide.

in vec2 v_uv;
in float v_height; // of the ball's centre, in radii
out vec4 color;

void main() {
    vec2 offset = 6.0 * v_uv - 3.0;
    float square = dot(offset, offset) + v_height * v_height;
    float hidden = min(v_height / (square * sqrt(square)), 1.0);
    color = vec4(vec3(0.0), 0.85 * hidden * (1.0 - smoothstep(1.5, 3.0, length(offset))));
}
