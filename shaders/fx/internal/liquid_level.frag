// Chooses the level at which the surface holds the particles' volume. Blur alone would shrink what
// is round and swell what is thin.
#include "fx/internal/liquid_shape.glsl"

uniform sampler2D u_volumes; // one texel
out vec4 level;

void main() {
    vec4 volumes = texelFetch(u_volumes, ivec2(0), 0);
    vec2 past = clamp((volumes.xy - volumes.w) / max(volumes.xy - volumes.yz, 1e-6), 0.0, 1.0);
    level = vec4(shape_levels().x + (past.x + past.y) * u_spread);
}
