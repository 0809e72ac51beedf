// A streak with filtered sides and tapered ends.
#include "fx/internal/screen_linear.glsl"

flat in vec4 v_color;
// Across and along, from -1 to 1; the quad's half width in pixels; the count of wobbles.
SCREEN_LINEAR in vec4 v_shape;
out vec4 color;

void main() {
    vec4 shape = SCREEN_LINEAR_READ(v_shape);
    float across = min((1.0 - abs(shape.x)) * shape.z, 1.0);
    // Each of these averages 1.
    float taper = 1.5 * (1.0 - shape.y * shape.y);
    float glint = 1.0 + 0.3 * sin(6.2831853 * shape.w);
    color = v_color * max(across * taper * glint, 0.0);
}
