// Particles take the grid's answer and move. Thin liquid takes mostly the change, which keeps its
// swirls (FLIP), and thick liquid the velocity itself (PIC).
#include "fx/internal/atlas.glsl"
#include "fx/internal/liquid_grid.glsl"
#include "fx/internal/liquid_particle.glsl"

const float CALMING = 0.03; // the least share of the grid's velocity that a particle takes
const float SKIN = 0.12;    // cells that a particle keeps from a solid

uniform ivec4 u_grid;
uniform bool u_walls;
uniform sampler2D u_velocity, u_change, u_state;
layout(location = 0) out vec4 particle;
layout(location = 1) out vec4 motion;

vec3 on_faces(sampler2D faces, vec3 place) {
    return vec3(atlas_sample(faces, u_grid, place + vec3(0.5, 0.0, 0.0)).x,
                atlas_sample(faces, u_grid, place + vec3(0.0, 0.5, 0.0)).y,
                atlas_sample(faces, u_grid, place + vec3(0.0, 0.0, 0.5)).z);
}

void main() {
    particle = texelFetch(u_places, ivec2(gl_FragCoord.xy), 0);
    motion = texelFetch(u_motions, ivec2(gl_FragCoord.xy), 0);
    if (particle.w < 0.0) return;
    vec3 place = (particle.xyz - u_corner) / u_cell, flow = on_faces(u_velocity, place);
#ifdef SETS
    vec4 state = atlas_sample(u_state, u_grid, place);
    particle.w = clamp(mix(particle.w, state.x, 0.05) + state.y, 0.0, 4.0);
    motion.w = max(motion.w, smoothstep(mix(u_softens, 1.0, 0.3), 1.1, particle.w));
    if (particle.w < u_softens && state.w > 0.1) {
        motion.xyz = vec3(0.0);
        return;
    }
    motion.w = min(motion.w + 0.35 * state.z, 1.0);
#endif
    float calming = min(CALMING + 6.0 * viscosity_at(particle.w), 1.0);
    vec3 kept = motion.xyz * (u_step / u_cell) + on_faces(u_change, place);
    vec3 velocity = clamp(mix(kept, flow, calming), -FASTEST, FASTEST), next = place + flow;

    vec4 solid = solid_at(next);
    if (solid.w < SKIN) {
        next += solid.xyz * min(SKIN - solid.w, 1.0);
        velocity -= solid.xyz * min(dot(velocity, solid.xyz), 0.0);
    }
    vec3 far = vec3(u_grid.xyz) - 1.0;
    next = clamp(next, vec3(1.0 + SKIN), far - SKIN);
    if (!u_walls && min(min(next.x, far.x + 1.0 - next.x), min(next.z, far.z + 1.0 - next.z)) < 2.5)
        particle.w = -1.0;
    particle.xyz += (next - place) * u_cell;
    motion.xyz = velocity * (u_cell / u_step);
}
