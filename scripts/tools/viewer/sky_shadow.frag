// The share of the sky that the model hides from the floor: its shadow from above, widely blurred.
#include "fx/lighting.glsl"

in vec2 v_uv;
uniform float u_reach; // metres from the origin to the texture's edge
out vec4 color;

void main() {
    const int TAPS = 48;
    const float BLUR_M = 0.5, GOLDEN_ANGLE = 2.39996;
    vec2 middle = (2.0 * v_uv - 1.0) * u_reach;
    float open = 0.0;
    for (int i = 0; i < TAPS; i++) { // denser near the middle, which keeps a dark core
        float angle = GOLDEN_ANGLE * float(i), radius = BLUR_M * float(i) / float(TAPS);
        vec2 at = middle + radius * vec2(cos(angle), sin(angle));
        open += lighting_key(vec3(at.x, 0.0, at.y), vec3(0.0, 1.0, 0.0)).y;
    }
    color = vec4(min(1.25 * (1.0 - open / float(TAPS)), 1.0));
}
