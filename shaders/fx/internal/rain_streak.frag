// A streak with filtered sides and tapered ends.
flat in vec4 v_color;
// Across and along, from -1 to 1; the quad's half width in pixels; the count of wobbles.
noperspective in vec4 v_shape;
out vec4 color;

void main() {
    float across = min((1.0 - abs(v_shape.x)) * v_shape.z, 1.0);
    // Each of these averages 1.
    float taper = 1.5 * (1.0 - v_shape.y * v_shape.y);
    float glint = 1.0 + 0.3 * sin(6.2831853 * v_shape.w);
    color = v_color * max(across * taper * glint, 0.0);
}
