// Looks down on obstacles, leaning a cell over the band's height, so that thin walls cover cells
// too. Four instances lean four ways, and a fifth looks straight down for roofs.
#include "fx/internal/flow/band.glsl"

uniform sampler2D u_ground;
uniform vec2 u_corner, u_cell;
uniform ivec2 u_cells;

in vec3 a_position;
in mat4 a_model;
out float v_height;
flat out int v_upright;

void main() {
    vec3 position = (a_model * vec4(a_position, 1.0)).xyz;
    vec2 at = (position.xz - u_corner) / u_cell;
    float ground = textureLod(u_ground, at / vec2(u_cells), 0.0).r;
    vec2 lean =
        (gl_InstanceID < 2 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * float(gl_InstanceID % 2 * 2 - 1);
    v_upright = gl_InstanceID / 4;
    if (v_upright == 0) at += lean * 1.05 * ((position.y - ground) / BAND_M - 0.5);
    v_height = position.y;
    gl_Position = vec4(2.0 * at / vec2(u_cells) - 1.0, 0.0, 1.0);
}
