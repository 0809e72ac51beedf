// Takes the nearest of the points that the cells along one axis hold. Three axes find the nearest.
#include "fx/internal/atlas_cell.glsl"

uniform sampler2D u_points; // a place in cells; w is 0 where there is none
uniform ivec3 u_along;
uniform int u_reach;
out vec4 nearest;

void main() {
    ivec3 cell = this_cell();
    float least = 1e9;
    nearest = vec4(0.0);
    for (int i = -u_reach; i <= u_reach; i++) {
        vec4 point = atlas_fetch(u_points, u_grid, cell + i * u_along);
        vec3 apart = point.xyz - vec3(cell) - 0.5;
        if (point.w > 0.0 && dot(apart, apart) < least) {
            least = dot(apart, apart);
            nearest = point;
        }
    }
}
