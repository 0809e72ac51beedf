// One sweep towards velocities that keep the volume and balance the viscous stress, after Arrow and
// Hurwicz. The whole stress tensor counts, so that thick liquid bends and folds. The rates are
// below Gershgorin's bound for any viscosity, so sweeps cannot diverge.
#include "fx/internal/atlas_cell.glsl"
#include "fx/internal/liquid_grid.glsl"

uniform sampler2D u_guess, u_centres, u_edges, u_pushes;
out vec4 better;

float pressure(float before, vec4 centre, vec3 stretch) {
    return before - centre.y * (stretch.x + stretch.y + stretch.z - centre.z);
}

void main() {
    vec4 o = near(u_guess, O);
    vec3 xp = near(u_guess, X).xyz, yp = near(u_guess, Y).xyz, zp = near(u_guess, Z).xyz;
    vec4 xm = near(u_guess, -X), ym = near(u_guess, -Y), zm = near(u_guess, -Z);
    float xm_y = near(u_guess, Y - X).y, xm_z = near(u_guess, Z - X).z;
    float ym_x = near(u_guess, X - Y).x, ym_z = near(u_guess, Z - Y).z;
    float zm_x = near(u_guess, X - Z).x, zm_y = near(u_guess, Y - Z).y;
    vec4 c = near(u_centres, O);
    vec4 cx = near(u_centres, -X), cy = near(u_centres, -Y), cz = near(u_centres, -Z);
    vec4 e = near(u_edges, O), pushes = near(u_pushes, O);
    vec3 ex = near(u_edges, X).xyz, ey = near(u_edges, Y).xyz, ez = near(u_edges, Z).xyz;

    vec3 stretch = vec3(xp.x, yp.y, zp.z) - o.xyz;
    float p = pressure(o.w, c, stretch);
    vec3 lower = vec3(pressure(xm.w, cx, vec3(o.x, xm_y, xm_z) - xm.xyz),
                      pressure(ym.w, cy, vec3(ym_x, o.y, ym_z) - ym.xyz),
                      pressure(zm.w, cz, vec3(zm_x, zm_y, o.z) - zm.xyz));
    vec3 thick = vec3(cx.x, cy.x, cz.x);
    vec3 force = lower - p + 2.0 * (c.x * stretch - thick * (o.xyz - vec3(xm.x, ym.y, zm.z)));

    vec3 shear =
        e.xyz * vec3(o.y - zm.y + o.z - ym.z, o.z - xm.z + o.x - zm.x, o.x - ym.x + o.y - xm.y);
    force += vec3(ey.z * (yp.x - o.x + yp.y - xm_y) + ez.y * (zp.x - o.x + zp.z - xm_z),
                  ex.z * (xp.y - o.y + xp.x - ym_x) + ez.x * (zp.y - o.y + zp.z - ym_z),
                  ex.y * (xp.z - o.z + xp.x - zm_x) + ey.x * (yp.z - o.z + yp.y - zm_y));
    force -= shear.yzx + shear.zxy;

    vec3 mass = vec3(c.w, e.w, pushes.w);
    vec3 drag = 2.0 * (c.x + thick) + e.yzx + e.zxy + vec3(ey.z + ez.y, ex.z + ez.x, ex.y + ey.x);
    vec3 pressed = vec3(greaterThan(c.y + vec3(cx.y, cy.y, cz.y), vec3(0.0)));
    vec3 next = o.xyz + (pushes.xyz - mass * o.xyz + force) /
                            max(mass * (1.0 + u_inertia * pressed) + 2.0 * drag, 1e-6);
    next = mix(vec3(0.0), clamp(next, -FASTEST, FASTEST), greaterThan(mass, vec3(0.0)));
    float most = 100.0 * (1.0 + c.x); // a pocket with no way out would gather pressure for ever
    better = vec4(next, clamp(p, -most, most));
}
