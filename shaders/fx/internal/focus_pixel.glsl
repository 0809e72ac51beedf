// The blur of a pixel of the full image.
#include "fx/focus.glsl"
#include "fx/internal/view_depth.glsl"

uniform sampler2D u_image, u_depth;
#ifdef fx_has_u_mirror_depth
uniform sampler2D u_mirror_depth;
#endif

// Gives the pixel's colour, and its signed radius in pixels.
float focus_pixel(ivec2 pixel, out vec4 light) {
    vec2 size = vec2(textureSize(u_depth, 0));
    float stored = texelFetch(u_depth, pixel, 0).r;
    float radius = focus_radius(view_depth(stored));
    light = texelFetch(u_image, pixel, 0);
#ifdef fx_has_u_mirror_depth
    // Alpha is short of 1 by the share of the light that is a sharp reflection.
    if (stored < 1.0) {
        float beyond = textureLod(u_mirror_depth, (vec2(pixel) + 0.5) / size, 0.0).r;
        float reflected = focus_radius(view_depth(max(beyond, stored)));
        radius = mix(radius, reflected, smoothstep(0.2, 0.6, 1.0 - light.a));
        light.a = 1.0;
    }
#endif
    return radius * size.y;
}
