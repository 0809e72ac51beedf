// A melting body from straight above, for finding its cross-section at the front.
#include "fx/internal/melt_front.glsl"

in vec3 a_position;
uniform vec2 u_melt_extent; // of the section's map, from its middle
out float v_excess;

void main() {
    v_excess = a_position.y - melt_front(a_position.xz).z - MELT_LIP * u_melt_rounding;
    gl_Position = vec4(a_position.xz / u_melt_extent, 0.0, 1.0);
}
