// One of six views votes on a cell: 1 for inside, -1 for outside, 0 if its layers end too soon.
#include "fx/internal/atlas_cell.glsl"

uniform ivec3 u_axes;
uniform bool u_backward, u_either_side;
uniform sampler2D u_layers[4];
out vec4 vote;

// What crossing a layer on the way to the cell adds to the winding number.
float crossing(sampler2D layers, ivec3 cell) {
    vec4 layer = texelFetch(layers, ivec2(cell[u_axes.x], cell[u_axes.y]), 0);
    float way = u_backward ? -1.0 : 1.0, ahead = way * (float(cell[u_axes.z]) + 0.5 - layer.w);
    return ahead > 0.0 ? -way * sign(layer[u_axes.z]) : 0.0;
}

void main() {
    ivec3 cell = this_cell();
    float last = crossing(u_layers[3], cell);
    float winding =
        crossing(u_layers[0], cell) + crossing(u_layers[1], cell) + crossing(u_layers[2], cell);
    bool inside = u_either_side ? winding != 0.0 : winding > 0.0;
    vote = vec4(last != 0.0 ? 0.0 : inside ? 1.0 : -1.0);
    // What lies open to the sky is a bowl. Open below, the same shape is a plinth.
    if (u_axes.z == 1 && u_backward && crossing(u_layers[0], cell) == 0.0) vote = vec4(-6.0);
}
