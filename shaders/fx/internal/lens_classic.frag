// The classic lens over a whole target: the picture with its uv displaced, where there are drops.
#include "fx/lens.glsl"

in vec2 v_uv;
uniform vec2 u_resolution;
uniform float u_time;
uniform float u_wetness;
uniform sampler2D u_picture;
out vec4 color;

void main() {
    vec2 shift = lens_classic(v_uv, u_resolution.x / u_resolution.y, u_time, u_wetness);
    if (shift == vec2(0.0)) discard;
    vec2 margin = 0.5 / vec2(textureSize(u_picture, 0));
    color = vec4(textureLod(u_picture, clamp(v_uv + shift, margin, 1.0 - margin), 0.0).rgb, 1.0);
}
