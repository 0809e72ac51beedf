// The streaks of the lamps and the sun on wet ground, to add to a planar reflection's own.
#include "fx/water.glsl"

in vec3 v_position;
uniform vec3 u_camera;
out vec4 color;

void main() {
    vec3 to_eye = u_camera - v_position;
    vec3 glints = water_glints(v_position, vec3(0.0, 1.0, 0.0), normalize(to_eye), 0.27);
    color = vec4(glints * lighting_clarity(length(to_eye)), 0.0);
}
