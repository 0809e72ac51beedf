// The font's stand-in: 16 by 16 characters from the top left. Red is coverage, green and blue the
// direction away from the outline, and alpha the distance to it in cells, the last three about 0.5.
#include "stand_in.glsl"
uniform sampler2D u_strokes;
out vec4 color;

const float HALF_WIDTH = 0.034; // of a stroke, in cells

void main() {
    vec2 grid = 16.0 * picture_uv();
    vec2 p = fract(grid);
    int code = int(grid.x) + 16 * (15 - int(grid.y));
    vec2 away = vec2(0.0, 0.5 + HALF_WIDTH);
    for (int i = 0; i < textureSize(u_strokes, 0).x; i++) {
        vec4 stroke = texelFetch(u_strokes, ivec2(i, 255 - code), 0);
        if (stroke.x == 0.0) break;
        vec2 along = stroke.zw - stroke.xy;
        float share = clamp(dot(p - stroke.xy, along) / max(dot(along, along), 1e-9), 0.0, 1.0);
        vec2 offset = p - stroke.xy - share * along;
        if (dot(offset, offset) < dot(away, away)) away = offset;
    }
    float outside = length(away) - HALF_WIDTH;
    vec2 direction = away / max(length(away), 1e-6);
    float coverage = clamp(0.5 - outside * u_resolution.x / 16.0, 0.0, 1.0);
    color = vec4(coverage, 0.5 + vec2(0.5, -0.5) * direction, 0.5 + outside);
}
