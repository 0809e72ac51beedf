// The motion that the camera gives to all that stands still.
#include "fx/internal/motion.glsl"

uniform sampler2D u_depth;
out vec4 color;

void main() { color = motion_at(texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r); }
