// Flattens the town onto the ground, to find what stands on it or hangs close above.
in vec3 a_position;
uniform vec4 u_footprint_area; // its corner, and one over its size
out float v_height;

void main() {
    v_height = a_position.y;
    vec2 uv = (a_position.xz - u_footprint_area.xy) * u_footprint_area.zw;
    gl_Position = vec4(2.0 * uv - 1.0, a_position.y, 1.0); // clips all above a metre
}
