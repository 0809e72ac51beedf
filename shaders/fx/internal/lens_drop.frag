// The scene as one drop shows it: small, upside down and inside a dark rim.
#include "fx/lens.glsl"

in vec2 v_point;
flat in vec4 v_drop;
uniform vec2 u_resolution;
uniform sampler2D u_picture;
out vec4 color;

void main() {
    float stretch = v_drop.x, seed = v_drop.y, radius = v_drop.z;
    // A runner trails a tail, and no contact line is quite round.
    vec2 point = v_point;
    if (point.y > 0.0) point.y /= 1.0 + stretch;
    point.x *= 1.0 + (0.06 + 0.3 * stretch) * (point.y + 0.5 * stretch);
    point += 0.05 * sin(2.2 * point.yx + seed * vec2(1.0, 1.7));

    float q = length(point), pixel = 1.0 / radius;
    float cover = 1.0 - smoothstep(1.0 - pixel, 1.0 + 0.5 * pixel, q);
    vec2 uv = (gl_FragCoord.xy + lens_shift(point, v_drop.w)) / u_resolution;
    vec2 margin = 0.5 / vec2(textureSize(u_picture, 0));
    vec3 seen = textureLod(u_picture, clamp(uv, margin, 1.0 - margin), 0.0).rgb;
    // Less light gets through as total reflection nears. The rim lets some of the scene by,
    // as the pane is a little out of focus.
    float rim = smoothstep(LENS_RIM - 0.1 - 0.5 * pixel, LENS_RIM + 0.5 * pixel, q);
    color = cover * mix(vec4(0.97 * seen, 1.0), vec4(0.06 * seen, 0.72), rim);
}
