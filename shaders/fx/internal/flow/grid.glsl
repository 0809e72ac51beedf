// The grid of `fx.flow`, for the shaders that step it.

uniform sampler2D u_state; // depth, the speeds through the +x and +z faces, and the bed's height
uniform ivec2 u_cells;
uniform vec2 u_cell;   // metres
uniform vec2 u_corner; // the least x and z

const float FLOW_GRAVITY = 9.81;
const float FLOW_DRY_M = 1e-5;

vec4 flow_cell(ivec2 at) { return texelFetch(u_state, clamp(at, ivec2(0), u_cells - 1), 0); }

vec2 flow_place(ivec2 at) { return u_corner + (vec2(at) + 0.5) * u_cell; }
