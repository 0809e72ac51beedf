// Drawn on the box around a moving thing: its motion, where something that moves shows in the box.
#include "fx/internal/motion.glsl"

uniform sampler2D u_depth, u_moving_depth;
uniform mat4 u_to_box; // from clip space to a box of side 1 around the origin
out vec4 color;

void main() {
    float stored = texelFetch(u_moving_depth, ivec2(gl_FragCoord.xy), 0).r;
    float shown = texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r;
    vec4 place = u_to_box * motion_clip(stored);
    bool hidden = view_depth(stored) > 1.02 * view_depth(shown);
    if (stored >= 1.0 || hidden || any(greaterThan(abs(place.xyz), vec3(0.5 * place.w)))) discard;
    color = motion_at(stored);
}
