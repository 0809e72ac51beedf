// The scene as one drop shows it: small, upside down and inside a dark rim.
#include "fx/lens.glsl"

in vec2 v_point;
flat in vec4 v_drop;
flat in float v_sag;
uniform vec2 u_resolution;
uniform float u_ragged; // 0 for round drops on clean glass
uniform sampler2D u_picture;
out vec4 color;

// From the drop's own outline to the unit circle.
vec2 rounded(vec2 point, float stretch, float seed) {
    float tail = max(point.y, 0.0) / (1.0 + stretch);
    point.x += u_ragged * 0.25 * min(stretch, 1.0) * tail * sin(0.9 * point.y + seed);
    point.y = min(point.y, tail);
    // It hangs from a narrow top, and its edge catches on the glass.
    point.x *=
        1.0 + (0.22 * v_sag * u_ragged + 0.5 * min(stretch, 1.0)) * clamp(point.y, -0.4, 1.0);
    vec2 catches = 0.11 * sin(1.9 * point.yx + seed * vec2(1.0, 1.7)) +
                   0.04 * sin(4.3 * point.yx - seed * vec2(2.3, 1.1));
    return point * (1.0 + u_ragged * vec2(0.08, -0.1) * v_sag) + u_ragged * v_sag * catches;
}

void main() {
    float blur = v_drop.z;
    vec2 point = rounded(v_point, v_drop.x, v_drop.y);
    float q = length(point);
    // Out of focus, a small bead is spread wide and thin.
    float cover = (1.0 - smoothstep(1.0 - blur, 1.0 + blur, q)) / max(blur, 1.0);
    vec2 uv = (gl_FragCoord.xy + lens_shift(point, v_drop.w)) / u_resolution;
    vec3 seen = textureLod(u_picture, uv, 0.0).rgb;
    // The rim mirrors the dark of the camera. Most of the light is from above, and gathers below.
    float rim = smoothstep(LENS_RIM - 0.05 - blur, LENS_RIM + blur, q);
    float low = u_ragged * smoothstep(0.1, 0.9, -point.y);
    color = cover * mix(vec4(seen, 1.0), vec4(seen * (0.1 + 0.9 * low), 0.6), rim);
}
