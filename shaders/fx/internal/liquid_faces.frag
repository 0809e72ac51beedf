// Sets up the equations of a step, and a first guess at their answer. A cell has the velocities
// through its three lower faces, and the shear along its three lower edges (Harlow and Welch,
// 1965).
#include "fx/internal/atlas_cell.glsl"
#include "fx/internal/liquid_grid.glsl"

const float SPREADING = 0.12; // the share of a wrong density that a step puts right

uniform sampler2D u_momentum, u_matter, u_skin, u_chains, u_last;
layout(location = 0) out vec4 guess;  // velocities, pressure
layout(location = 1) out vec4 centre; // viscosity, pressure's rate, wanted divergence; mass along x
layout(location = 2) out vec4 edges;  // viscosity along x, y and z; mass along y
layout(location = 3) out vec4 pushes; // momentum with forces; mass along z

bool is_full(vec4 cell) { return cell.w == OPEN && cell.x > FULL; }
float filling(vec4 cell) { return cell.w == OPEN ? cell.x : 1.0; }

// The thinnest of four cells decides. Liquid sticks to a solid half a cell away, and slips on a
// wall.
float edge_viscosity(vec4 a, vec4 b, vec4 c, vec4 d) {
    vec4 kinds = vec4(a.w, b.w, c.w, d.w), open = vec4(equal(kinds, vec4(OPEN)));
    vec4 each = mix(vec4(1e9), vec4(a.z, b.z, c.z, d.z), bvec4(open));
    float count = dot(open, vec4(1.0)), least = min(min(each.x, each.y), min(each.z, each.w));
    if (count == 0.0 || any(equal(kinds, vec4(WALL)))) return 0.0;
    return count == 2.0 ? 2.0 * least : least;
}

// Where the surface lies between the centres, a face's mass is the share that is under it.
float face_mass(vec4 here, vec4 there) {
    if (here.w != OPEN || there.w != OPEN) return 0.0;
    if (is_full(here) == is_full(there))
        return is_full(here) ? 1.0 : max(0.5 * (here.x + there.x), 1e-3);
    float most = min(max(here.x, there.x), 1.0);
    return max((most - FULL) / (most - min(here.x, there.x)), 0.15);
}

// How far a unit of pressure in a cell moves one of its faces in a sweep, at most.
float give(vec4 here, vec4 there) {
    float mass = face_mass(here, there);
    return mass > 0.0 ? 1.0 / (2.0 * here.z + mass * (1.0 + 2.0 * u_inertia)) : 0.0;
}

// A face's mass, which is 0 if nothing may cross it; its momentum; its first guess.
vec3 face(vec4 here, vec4 there, ivec3 axis) {
    vec3 along = vec3(axis);
    vec4 sum = near(u_momentum, O) + near(u_momentum, -axis);
    if (here.w != OPEN || there.w != OPEN || sum.w <= 0.0) return vec3(0.0);
    float velocity = dot(sum.xyz, along) / sum.w, gravity = dot(u_gravity, along);
    vec2 full = vec2(is_full(here), is_full(there));
    float mass = face_mass(here, there), tension = 0.0;
    if (full.x != full.y) {
        vec2 skins = vec2(near(u_skin, O).x, near(u_skin, -axis).x);
        tension = (full.x - full.y) * mix(dot(skins, full), dot(skins, full.yx), mass);
    }
    vec4 last = near(u_last, O);
    float slope = full.x * last.w - full.y * near(u_last, -axis).w;

    // Thick liquid creeps on as it did, which the sweeps would take long to find from nothing.
    float thick = max(here.z, there.z), held = max(near(u_chains, O).w, near(u_chains, -axis).w);
    float thin = 1.0 / (1.0 + 16.0 * thick * thick), free = max(thin, 1.0 - held);
    free = max(free, smoothstep(0.2, 0.6, length(sum.xyz) / sum.w));
    float before = dot(last.xyz, along),
          falling =
              velocity + mix(clamp(gravity, -0.12, 0.12), gravity + (tension - slope) / mass, thin);
    float first = mix(before != 0.0 ? mix(before, velocity, 0.1) : velocity, falling, free);
    return vec3(mass, mass * (velocity + gravity) + tension, clamp(first, -FASTEST, FASTEST));
}

void main() {
    vec4 here = near(u_matter, O);
    vec4 x = near(u_matter, -X), y = near(u_matter, -Y), z = near(u_matter, -Z);
    vec3 along_x = face(here, x, X), along_y = face(here, y, Y), along_z = face(here, z, Z);

    vec4 next_x = near(u_matter, X), next_y = near(u_matter, Y), next_z = near(u_matter, Z);
    float around = min(min(min(filling(x), filling(y)), min(filling(z), filling(next_x))),
                       min(filling(next_y), filling(next_z)));
    float gives = give(here, x) + give(here, y) + give(here, z) + give(here, next_x) +
                  give(here, next_y) + give(here, next_z);
    // Only deep in the liquid does a low density mean that particles have drifted apart.
    float excess = clamp(here.x - 1.0, -0.5 * smoothstep(0.45, 0.7, around), 1.0);
    bool full = is_full(here) && gives > 0.0;
    guess = vec4(along_x.z, along_y.z, along_z.z, full ? near(u_last, O).w : 0.0);
    centre = vec4(here.w == OPEN ? here.z : 0.0, full ? min(0.7 / gives, 3e4) : 0.0,
                  SPREADING * excess, along_x.x);
    edges = vec4(edge_viscosity(here, y, z, near(u_matter, -Y - Z)),
                 edge_viscosity(here, z, x, near(u_matter, -Z - X)),
                 edge_viscosity(here, x, y, near(u_matter, -X - Y)), along_y.x);
    pushes = vec4(along_x.y, along_y.y, along_z.y, along_z.x);
    if (here.w == WALL || here.w == SOLID) {
        ivec3 cell = this_cell();
        if (min(cell.x, min(cell.y, cell.z)) == 0) edges = vec4(0.0);
    }
}
