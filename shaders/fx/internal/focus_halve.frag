// The image at half size, and the signed radius of its blur in pixels of that size. Each is stored
// times a weight, beside that weight, so that what is sharp does not leak through the mipmaps.
#include "fx/internal/focus_pixel.glsl"

layout(location = 0) out vec4 color;
layout(location = 1) out vec4 blur;

void main() {
    ivec2 first = 2 * ivec2(gl_FragCoord.xy), last = textureSize(u_depth, 0) - 1;
    vec3 sum = vec3(0.0);
    vec2 radius = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        vec4 light;
        float own = focus_pixel(min(first + (ivec2(i, i >> 1) & 1), last), light);
        light.rgb = clamp(light.rgb, 0.0, 6e4);
        // The brightest decides, or a small lamp would take the blur of what is around it.
        radius += vec2(own, 1.0) * (light.r + light.g + light.b + 1e-3);
        sum += light.rgb;
    }
    float halved = 0.5 * radius.x / radius.y, weight = clamp(0.5 * halved * halved, 2e-3, 1.0);
    color = vec4(0.25 * sum, 1.0) * weight;
    blur = vec4(halved, 1.0, 0.0, 0.0) * weight * clamp(10.0 * radius.y, 0.1, 100.0);
}
