// Copies a tile of the grid for reading back: the depth, the velocity and the level of each cell.
#include "fx/internal/flow/grid.glsl"

uniform ivec2 u_first;
out vec4 color;

void main() {
    ivec2 at = min(u_first + ivec2(gl_FragCoord.xy), u_cells - 1);
    vec4 c = flow_cell(at);
    vec2 behind = vec2(flow_cell(at - ivec2(1, 0)).g, flow_cell(at - ivec2(0, 1)).b);
    color = vec4(c.r, 0.5 * (c.gb + behind * vec2(greaterThan(at, ivec2(0)))), c.a + c.r);
}
