// A streak with filtered sides and tapered ends.
flat in vec4 v_color;
noperspective in vec3 v_shape; // across and along, from -1 to 1; the quad's half width in pixels
out vec4 color;

void main() {
    float across = min((1.0 - abs(v_shape.x)) * v_shape.z, 1.0);
    float along = 1.25 * (1.0 - v_shape.y * v_shape.y * v_shape.y * v_shape.y); // averages 1
    color = v_color * max(across * along, 0.0);
}
