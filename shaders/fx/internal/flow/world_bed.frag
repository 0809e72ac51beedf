// A world's ground with its hollows, or the water that stands in them at the start.
#include "fx/internal/hollows.glsl"

uniform sampler2D u_ground;
uniform vec4 u_flow_area;
uniform float u_puddles;
uniform vec2 u_fill; // how far the puddles are below their brim, and the standing water's level
uniform bool u_water;
in vec2 v_uv;
out vec4 color;

// Feet and wheels stop at the mesh, so the hollows are lifted to keep their water above that.
const float LIFT_M = 0.012;

void main() {
    float above =
        u_puddles > 0.0 ? hollows_height(u_flow_area.xy + v_uv / u_flow_area.zw, u_puddles) : 0.0;
    float bed = texture(u_ground, v_uv).r + (u_puddles > 0.0 ? above + LIFT_M : 0.0);
    color = vec4(u_water ? max(max(-above - u_fill.x, u_fill.y - bed), 0.0) : bed);
}
