// A slice of the field, from each cell's nearest point and the votes on what is inside.
#include "fx/internal/atlas.glsl"

const float SHEET = 0.55; // cells; half the thickness that is given to what has none

uniform ivec4 u_grid;
uniform int u_slice, u_reach;
uniform float u_cell;
uniform sampler2D u_points, u_normals, u_colors, u_votes;
layout(location = 0) out vec4 field;
layout(location = 1) out vec4 color;

bool is_inside(vec3 place) { return atlas_fetch(u_votes, u_grid, ivec3(floor(place))).r >= 0.0; }

void main() {
    vec3 centre = vec3(gl_FragCoord.xy, float(u_slice) + 0.5);
    vec4 point = atlas_fetch(u_points, u_grid, ivec3(centre));
    vec3 normal = atlas_fetch(u_normals, u_grid, ivec3(point.xyz)).xyz, apart = centre - point.xyz;
    color = point.w > 0.0 ? atlas_fetch(u_colors, u_grid, ivec3(point.xyz)) : vec4(1.0);

    // A point stands for a disc of surface about a cell across.
    float height = dot(apart, normal);
    vec3 sideways = apart - height * normal;
    apart -= sideways * min(0.7 / max(length(sideways), 1e-6), 1.0);
    float away = length(apart);
    vec3 way = away > 1e-3 ? apart / away : is_inside(centre) ? -normal : normal;
    field = vec4(way, away);
    if (point.w == 0.0 || away > float(u_reach)) field = vec4(0.0, 0.0, 0.0, float(u_reach));
    if (is_inside(centre)) {
        field = -field;
    } else if (field.w < 2.0 && !is_inside(centre - way * (away + 0.5)) &&
               !is_inside(centre - way * (away + 1.0))) {
        field.w -= SHEET;
    }
    field.w *= u_cell;
}
