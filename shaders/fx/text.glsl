// How much of a pixel the text of `fx.text` covers. It is the exact area under the font's curves,
// so edges are sharp at any size and small text does not shimmer. Fragment stage only, after
// "fx/text.vert".
//
//     color = vec4(paint, text_coverage());
#include "fx/internal/texel_list.glsl"

in vec2 v_glyph_point;
flat in vec4 v_glyph; // its first texel, its number of bands, its bottom, a band's height
uniform highp sampler2D u_curves;

// Where a t^2 + 2 b t + c is zero, if it rises from t = 0 to 1. Else the nearer of those.
float text_root(float a, float b, float c) {
    return clamp(-c / max(b + sqrt(max(b * b - a * c, 0.0)), 1e-20), 0.0, 1.0);
}

float text_crossing(vec3 p, float level) {
    float rising = p.z < p.x ? -1.0 : 1.0;
    p = rising * (p - level);
    return text_root(p.x - 2.0 * p.y + p.z, p.y - p.x, p.x);
}

// The signed area of the pixel, from 0 to 1 in both axes, that lies left of a curve and between two
// levels. The curve runs one way in x and one way in y.
float text_area(vec2 from, vec2 control, vec2 to, vec2 levels) {
    vec3 xs = vec3(from.x, control.x, to.x), ys = vec3(from.y, control.y, to.y);
    vec2 span = vec2(text_crossing(ys, levels.x), text_crossing(ys, levels.y));
    vec2 sides = vec2(text_crossing(xs, 0.0), text_crossing(xs, 1.0));
    span = vec2(min(span.x, span.y), max(span.x, span.y));
    vec2 t = clamp(vec2(min(sides.x, sides.y), max(sides.x, sides.y)), span.x, span.y);
    vec2 a = from - 2.0 * control + to, b = control - from;
    vec2 low = vec2(0.0, levels.x), high = vec2(1.0, levels.y);
    vec2 enters = clamp(from + t.x * (2.0 * b + t.x * a), low, high);
    vec2 leaves = clamp(from + t.y * (2.0 * b + t.y * a), low, high);
    vec2 ends = clamp(ys.xz, levels.x, levels.y);
    float beyond = to.x < from.x ? enters.y - ends.x : ends.y - leaves.y; // right of the pixel
    float within = t.y - t.x;
    float bulge = (b.x * a.y - b.y * a.x) * within * within * within / 3.0; // past the chord
    return beyond + 0.5 * (enters.x + leaves.x) * (leaves.y - enters.y) + bulge;
}

// From 0 to 1. It takes derivatives, so call it outside any branch.
float text_coverage() {
    vec2 across = dFdx(v_glyph_point), up = dFdy(v_glyph_point);
    vec2 size = max(sqrt(across * across + up * up), 1e-6);
    vec2 corner = v_glyph_point - 0.5 * size, scale = 1.0 / size;
    vec2 bands = (corner.y + vec2(0.0, size.y) - v_glyph.z) / v_glyph.w;
    bands = floor(clamp(bands, 0.0, v_glyph.y - 1.0));
    float area = 0.0;
    for (int band = int(bands.x); band <= int(bands.y); band++) {
        vec2 levels = v_glyph.z + v_glyph.w * vec2(band, band + 1);
        levels = clamp((levels - corner.y) * scale.y, 0.0, 1.0);
        uvec2 list = uvec2(texel_list_at(u_curves, uint(v_glyph.x) + uint(band)).xy);
        for (uint at = list.x; at < list.x + 2u * list.y; at += 2u) {
            vec4 ends = (texel_list_at(u_curves, at) - corner.xyxy) * scale.xyxy;
            vec2 heights = clamp(ends.yw, levels.x, levels.y);
            if (min(ends.x, ends.z) >= 1.0) {
                area += heights.y - heights.x;
            } else if (max(ends.x, ends.z) > 0.0 && heights.x != heights.y) {
                vec2 control = (texel_list_at(u_curves, at + 1u).xy - corner) * scale;
                area += text_area(ends.xy, control, ends.zw, levels);
            }
        }
    }
    return min(abs(area), 1.0);
}
