// What each cell holds, and whether it is held up.
//
// Cells on the ground take the step's number, and the others the greatest around them. So a number
// keeps rising only while a chain of cells joins it to the ground. What is cold and has a cold
// chain is hard, and does not move at all; what has no chain falls freely.
#include "fx/internal/atlas_cell.glsl"
#include "fx/internal/liquid_grid.glsl"

uniform sampler2D u_own, u_above, u_seconds, u_chains;
uniform float u_beat;
layout(location = 0) out vec4 momentum; // and mass
layout(location = 1) out vec4 matter;   // density, heat, viscosity, kind
layout(location = 2) out vec4 chains;   // the number and the hold of the cold chain, then of any

// The share of a cell's tent that lies this side of a plane.
float open_share(float cells) {
    float beyond = 1.0 - clamp(cells, 0.0, 1.0);
    return 1.0 - 0.5 * beyond * beyond;
}

vec2 follow(vec2 own, vec2 around, bool grounded) {
    if (grounded) return vec2(u_beat, 1.0);
    if (own.x == 0.0) return around;
    return vec2(max(own.x, around.x), clamp(own.y + (around.x > own.x ? 0.34 : -0.2), 0.0, 1.0));
}

void main() {
    ivec3 cell = this_cell();
    float lower = cell.y > 0 ? 1.0 : 0.0;
    momentum = near(u_own, O) + lower * near(u_above, -Y);
    float heat = (near(u_seconds, O).x + lower * near(u_seconds, -Y).z) / max(momentum.w, 1e-9);

    vec3 centre = vec3(cell) + 0.5, far = vec3(u_grid.xyz) - 1.0 - centre;
    vec2 to_walls = min(centre.xz - 1.0, far.xz);
    float to_solid = solid_at(centre).w;
    float kind = to_solid < 0.0                                  ? SOLID
                 : min(min(to_walls.x, to_walls.y), far.y) < 0.0 ? WALL
                                                                 : OPEN;
    float density =
        momentum.w / (open_share(to_solid) * open_share(to_walls.x) * open_share(to_walls.y));

    chains = vec4(0.0);
    if (kind == OPEN && momentum.w > 0.0) {
        vec4 own = near(u_chains, O);
        vec4 around = max(max(near(u_chains, X), near(u_chains, -X)),
                          max(max(near(u_chains, Y), near(u_chains, -Y)),
                              max(near(u_chains, Z), near(u_chains, -Z))));
        bool grounded = to_solid < 1.2 && density > 0.05;
        chains.zw = follow(own.zw, around.zw, grounded);
        if (heat < u_softens) {
            chains.xy = follow(own.xy, around.xy, grounded);
            // As it was cast, before any number has come.
            bool untouched = chains.x == 0.0 && length(momentum.xyz) < 1e-4 * momentum.w;
            if (chains.y > 0.0 || untouched) kind = HARD;
        }
    }
    matter = vec4(density, heat, viscosity_at(heat) * min(density, 1.0), kind);
}
