// Blurs the green of the surface's shape along one axis. Red stays as the particles give it.
#include "fx/internal/atlas_cell.glsl"

uniform sampler2D u_shape;
uniform ivec3 u_along;
out vec4 shape;

float pair(int apart) {
    return atlas_fetch(u_shape, u_grid, this_cell() + apart * u_along).g +
           atlas_fetch(u_shape, u_grid, this_cell() - apart * u_along).g;
}

void main() {
    shape = near(u_shape, O);
    shape.g = 0.25 * shape.g + 0.2 * (near(u_shape, u_along).g + near(u_shape, -u_along).g) +
              0.12 * pair(2) + 0.055 * pair(3);
}
