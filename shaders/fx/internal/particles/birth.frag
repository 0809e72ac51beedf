// Writes new particles over a run of the oldest.
#include "fx/internal/particles/state.glsl"

#ifndef PARTICLES_SEED
#define PARTICLES_SEED 0
#endif

uniform ivec3 u_run;       // the first index, how many, and how many were born before
uniform vec3 u_from, u_to; // where the emitter was as the update began, and is now
uniform vec3 u_box;        // its edges
uniform vec3 u_velocity;
uniform vec3 u_scatter; // its radius, the speed of `spread`, and that of `outward`
uniform vec4 u_ranges;  // the least and most life, and size
uniform vec3 u_data;
uniform vec3 u_gravity;
uniform vec2 u_span; // seconds: the age of the first and the last of the run
#ifdef fx_has_u_triangles
uniform sampler2D u_triangles; // three texels each; the first's alpha is the share of area so far
uniform int u_triangle_count;
uniform mat4 u_transform;
#endif
uniform float u_dt;
layout(location = 0) out vec4 place;
layout(location = 1) out vec4 motion;
layout(location = 2) out vec4 traits;

// Evenly within a ball of radius 1.
vec3 in_ball(vec3 chance, out vec3 direction) {
    float y = 2.0 * chance.x - 1.0, angle = 6.2831853 * chance.y,
          around = sqrt(max(1.0 - y * y, 0.0));
    direction = vec3(around * cos(angle), y, around * sin(angle));
    return direction * pow(chance.z + 1e-9, 1.0 / 3.0);
}

#ifdef fx_has_u_triangles
vec4 corner(int i) { return texelFetch(u_triangles, ivec2(i % 3072, i / 3072), 0); }

// Evenly over the mesh's surface.
vec3 on_mesh(vec3 chance, out vec3 normal) {
    int low = 0, high = u_triangle_count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (corner(3 * middle).a > chance.x)
            high = middle;
        else
            low = middle + 1;
    }
    vec3 a = corner(3 * low).xyz;
    mat3 turn = mat3(u_transform);
    vec3 ab = turn * (corner(3 * low + 1).xyz - a), ac = turn * (corner(3 * low + 2).xyz - a);
    vec2 share = chance.y + chance.z > 1.0 ? 1.0 - chance.yz : chance.yz;
    normal = cross(ab, ac);
    normal *= inversesqrt(max(dot(normal, normal), 1e-36));
    return (u_transform * vec4(a, 1.0)).xyz + share.x * ab + share.y * ac;
}
#endif

void main() {
    int index = particle_index(gl_FragCoord.xy), nth = index - u_run.x;
    if (nth < 0 || nth >= u_run.y) discard;
    int serial = u_run.z + nth;
    vec3 chance = noise_random(ivec3(serial, 0, PARTICLES_SEED)), outward, aside;
    Particle p;
    p.index = index;
    p.life = mix(u_ranges.x, u_ranges.y, chance.x);
    p.size = mix(u_ranges.z, u_ranges.w, chance.y * chance.y); // small ones are commoner
    p.data = u_data;
    p.chance = particle_chance(index, p.life);
    p.age = mix(u_span.x, u_span.y, (float(nth) + chance.z) / float(u_run.y));
    p.position = mix(u_to, u_from, p.age / u_dt);
    p.position += u_scatter.x * in_ball(noise_random(ivec3(serial, 1, PARTICLES_SEED)), outward);
    p.position += u_box * (noise_random(ivec3(serial, 2, PARTICLES_SEED)) - 0.5);
#ifdef fx_has_u_triangles
    p.position += on_mesh(noise_random(ivec3(serial, 4, PARTICLES_SEED)), outward);
#endif
    p.velocity = u_velocity + u_scatter.z * outward;
    p.velocity += u_scatter.y * in_ball(noise_random(ivec3(serial, 3, PARTICLES_SEED)), aside);
#ifdef PARTICLES_HOOK
    particle_birth(p);
    p.life = min(p.life, u_ranges.y);
#endif
    // Born within the update, it has flown a little already; else a stream would come in clumps.
    p.position += (p.velocity + 0.5 * p.age * u_gravity) * p.age;
    p.velocity += p.age * u_gravity;
    p = particle_checked(p);
    place = vec4(p.position, p.age);
    motion = vec4(p.velocity, p.life);
    traits = vec4(p.size, p.data);
}
