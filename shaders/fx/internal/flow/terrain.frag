// The bed: the ground, and on it whatever reaches down to it.
#include "fx/internal/flow/band.glsl"

uniform sampler2D u_ground;
#ifdef fx_has_u_survey
uniform sampler2D u_survey; // how high what stands here reaches, and how near it comes down; a roof
#endif
out vec4 color;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    float ground = texelFetch(u_ground, min(at, textureSize(u_ground, 0) - 1), 0).r;
    color = vec4(ground, 1.0, ground, 0.0);
#ifdef fx_has_u_survey
    vec3 found = texelFetch(u_survey, at, 0).rgb;
    color.g = 1.0 - found.b;
    // What fills the band from top to bottom is a wall.
    if (found.g > 0.47) color.r += found.r > 0.49 ? WALL_M : found.r * BAND_M;
#endif
}
