// Gives each pixel the share of it that the wire covers.
in vec3 v_color;
in vec3 v_across;
out vec4 color;

void main() {
    float from_axis = v_across.x / v_across.z, radius = v_across.y / v_across.z;
    float covered = min(from_axis + 0.5, radius) - max(from_axis - 0.5, -radius);
    color = vec4(v_color, clamp(covered, 0.0, 1.0));
}
