// One step of the shallow-water equations on a staggered grid, in the form that conserves momentum
// (Stelling and Duinmeijer, 2003). Depths move first, and speeds then follow the new levels.
// A texel is the depth, the speeds through its +x and +z faces, and the height of its bed.
#include "fx/internal/flow/grid.glsl"
#ifdef FLOW_FORCES
#include "fx/internal/flow/forces.glsl"
#endif

uniform float u_step;      // seconds
uniform vec2 u_courant;    // the longest step over the cell's sides
uniform vec2 u_friction;   // g n², and 3 times the viscosity
uniform float u_most_wave; // the square of the fastest wave that the step can follow
out vec4 color;

const float MOST_COURANT = 0.45;

// The water that passes a face, in m²/s: its speed times the upwind depth above the sill.
float flux(vec4 from, vec4 to, float speed) {
    float rise = to.a - from.a;
    return speed * max(speed > 0.0 ? from.r - max(rise, 0.0) : to.r + min(rise, 0.0), 0.0);
}

// The share of a cell's water that no face takes yet, split among its four faces. A face may speed
// up by only that much, so no cell ever gives more than it has.
float spare(vec2 ahead, vec2 behind) {
    return 0.25 * (0.98 - dot(max(ahead, 0.0) + max(-behind, 0.0), u_courant));
}

// The speed through the face from `a` to `b`, which hold the new depths. `inflow` is what comes in
// from behind, ahead and both sides, in m/s, and `carried` the speeds that it brings.
float accelerate(vec4 a, vec4 b, float speed, float across, vec4 inflow, vec4 carried, float side,
                 float courant, vec2 room) {
    float rise = b.a - a.a;
    vec2 above = max(vec2(a.r - max(rise, 0.0), b.r + min(rise, 0.0)), 0.0);
    float depth = max(above.x, above.y);
    if (depth < FLOW_DRY_M) return 0.0;

    vec4 share = inflow * (u_step / (0.5 * (a.r + b.r)));
    float next = speed + dot(share, carried - speed) / max(dot(share, vec4(1.0)), 1.0);
    // Water that falls over a ledge is pulled as on a slope of one in two.
    float fall = clamp(rise + (b.r - a.r), -above.x - 0.5 * side, above.y + 0.5 * side);
    next -= u_step * min(FLOW_GRAVITY, u_most_wave / max(a.r, b.r)) * fall / side;

    // Friction is implicit, by whichever of Manning's law and a laminar film's holds back more.
    float rough = u_step * u_friction.x * length(vec2(next, across)) * pow(depth, -4.0 / 3.0);
    next /= max(0.5 + sqrt(0.25 + rough), 1.0 + u_step * u_friction.y / (depth * depth));
    vec2 most = clamp(max(vec2(speed, -speed), 0.0) * courant + room, 0.0, MOST_COURANT) / courant;
    return clamp(next, -most.y, most.x);
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec4 c = flow_cell(at), e = flow_cell(at + ivec2(1, 0)), n = flow_cell(at + ivec2(0, 1));
    vec4 w = flow_cell(at - ivec2(1, 0)), s = flow_cell(at - ivec2(0, 1));
    vec4 ee = flow_cell(at + ivec2(2, 0)), nn = flow_cell(at + ivec2(0, 2));
    vec4 ne = flow_cell(at + 1), se = flow_cell(at + ivec2(1, -1));
    vec4 nw = flow_cell(at + ivec2(-1, 1));
    // The faces at the far walls hold 0 already.
    vec2 open = vec2(greaterThan(at, ivec2(0)));
    w.g *= open.x, nw.g *= open.x, s.b *= open.y, se.b *= open.y;

    // Along x, the faces behind, of and ahead of this cell; then those of the row at +z.
    vec3 x = vec3(flux(w, c, w.g), flux(c, e, c.g), flux(e, ee, e.g)) / u_cell.x;
    vec2 x_n = vec2(flux(nw, n, nw.g), flux(n, ne, n.g)) / u_cell.x;
    vec3 z = vec3(flux(s, c, s.b), flux(c, n, c.b), flux(n, nn, n.b)) / u_cell.y;
    vec2 z_e = vec2(flux(se, e, se.b), flux(e, ne, e.b)) / u_cell.y;
    c.r = max(c.r + u_step * ((x.x - x.y) + (z.x - z.y)), 0.0);
    e.r = max(e.r + u_step * ((x.y - x.z) + (z_e.x - z_e.y)), 0.0);
    n.r = max(n.r + u_step * ((x_n.x - x_n.y) + (z.y - z.z)), 0.0);

    float room = spare(c.gb, vec2(w.g, s.b));
    vec4 in_x = 0.5 * max(vec4(x.x + x.y, -x.y - x.z, z.x + z_e.x, -z.y - z_e.y), 0.0);
    vec4 in_z = 0.5 * max(vec4(z.x + z.y, -z.y - z.z, x.x + x_n.x, -x.y - x_n.y), 0.0);
    vec2 across = 0.25 * vec2(c.b + e.b + s.b + se.b, c.g + n.g + w.g + nw.g);
    vec4 room_ahead = vec4(room, spare(e.gb, vec2(c.g, se.b)), room, spare(n.gb, vec2(nw.g, c.b)));
#ifdef FLOW_FORCES
    Forces forces = forces_at(at);
    vec2 speed = mix(c.gb, forces.velocity, forces.grip);
    // What a solid adds must not count as room.
    room_ahead += (max(vec4(c.g, -c.g, c.b, -c.b), 0.0) -
                   max(vec4(speed.x, -speed.x, speed.y, -speed.y), 0.0)) *
                  u_courant.xxyy;
    c.gb = speed;
#endif
    color = c;
    color.g = accelerate(c, e, c.g, across.x, in_x, vec4(w.g, e.g, s.g, n.g), u_cell.x, u_courant.x,
                         room_ahead.xy);
    color.b = accelerate(c, n, c.b, across.y, in_z, vec4(s.b, n.b, w.b, e.b), u_cell.y, u_courant.y,
                         room_ahead.zw);
    color.gb *= vec2(lessThan(at, u_cells - 1));
#ifdef FLOW_FORCES
    color.ra = vec2(forces_depth(forces, at, c.r), forces.bed);
#endif
}
