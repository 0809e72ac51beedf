// A quad around one drop on the pane.

in vec3 a_position;
in mat4 a_model; // x and y on the pane, the stretch as z, and the radius as the scale
uniform vec2 u_resolution;
uniform vec3 u_pane;  // half its width and height, and its distance, in metres
out vec2 v_point;     // in radii from the drop's centre
flat out vec4 v_drop; // stretch, a seed, the radius and the focal length in pixels

void main() {
    float radius = a_model[0].x, stretch = a_model[3].z;
    vec2 fit = 0.5 * u_resolution / u_pane.xy;
    float pixels = max(fit.x, fit.y); // a metre; the pane covers a target of any shape
    v_point = a_position.xz * (1.2 + 1.0 / (radius * pixels));
    if (v_point.y > 0.0) v_point.y *= 1.0 + stretch;
    v_drop = vec4(stretch, dot(a_model[3].xy, vec2(900.0, 250.0)), vec2(radius, u_pane.z) * pixels);
    gl_Position = vec4((a_model[3].xy + v_point * radius) * pixels * 2.0 / u_resolution, 0.0, 1.0);
}
