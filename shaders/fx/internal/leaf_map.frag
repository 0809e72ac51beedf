// Draws a spray of leaves. Red is brightness, green is gloss, and alpha is the outline.
#include "fx/tiling_noise.glsl"

in vec2 v_uv;
out vec4 color;

void main() {
    color = vec4(0.5, 0.2, 0.0, 0.0);
    const int TWIGS = 3, LEAVES = 6;
    for (int twig = 0; twig < TWIGS; twig++) {
        float fan = float(twig - 1);
        vec2 root = vec2(0.5, 0.3 - 0.2 * abs(fan));
        vec2 reach = vec2(0.27 * fan, 0.46 - 0.06 * fan * fan);
        float along = clamp(dot(v_uv - root, reach) / dot(reach, reach), -0.2, 1.0);
        if (distance(v_uv, root + reach * along) < 0.004) color = vec4(0.15, 0.0, 0.0, 1.0);
        for (int i = 0; i < LEAVES; i++) {
            vec4 luck = tiling_hash(ivec2(twig, i), 5);
            float aside = i == LEAVES - 1 ? 0.0 : float(i % 2 * 2 - 1);
            float turn = atan(reach.x, reach.y) + aside * (0.5 + 0.7 * luck.x);
            vec2 axis = vec2(sin(turn), cos(turn));
            vec2 p = (v_uv - root - reach * (0.2 + 0.8 * float(i) / float(LEAVES - 1))) /
                     (0.15 + 0.06 * luck.y);
            p = vec2(dot(p, vec2(axis.y, -axis.x)), dot(p, axis) - 0.08);
            float width = (0.55 + 0.55 * luck.z) * sqrt(max(p.y, 0.0)) * (1.0 - p.y * p.y) * 0.6;
            if (abs(p.x) < width) {
                float fold = p.x * aside > 0.0 ? 1.0 : 0.7;
                color = vec4((0.25 + 0.7 * luck.w) * fold * (0.8 + 0.3 * p.y),
                             luck.z * luck.x * luck.x * fold, 0.0, 1.0);
            }
        }
    }
}
