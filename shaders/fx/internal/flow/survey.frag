// Blended by "max": the highest and the lowest surface in the band above the ground, from 0 to 1,
// and whether there is any above the band.
#include "fx/internal/flow/band.glsl"

uniform sampler2D u_ground;

in float v_height;
flat in int v_upright;
out vec4 color;

void main() {
    ivec2 at = min(ivec2(gl_FragCoord.xy), textureSize(u_ground, 0) - 1);
    float share = (v_height - texelFetch(u_ground, at, 0).r) / BAND_M;
    color = share > 1.0 || share < 0.0 ? vec4(0.0) : vec4(share, 1.0 - share, 0.0, 0.0);
    color.b = float(v_upright == 1 && share > 1.0);
}
