// Takes the blurred image where a pixel is out of focus or covered, and else leaves it sharp.
#include "fx/internal/focus_pixel.glsl"

uniform sampler2D u_gathered;
out vec4 color;

void main() {
    vec4 sharp;
    float radius = abs(focus_pixel(ivec2(gl_FragCoord.xy), sharp));
    vec2 uv = 0.5 * gl_FragCoord.xy / vec2(textureSize(u_gathered, 0));
    vec4 blurred = textureLod(u_gathered, uv, 0.0);
    float share = max(smoothstep(0.5, 1.5, radius), min(4.0 * blurred.a, 1.0));
    color = vec4(mix(sharp.rgb, blurred.rgb, share), sharp.a);
}
