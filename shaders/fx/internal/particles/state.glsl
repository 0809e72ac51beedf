// Where particles are kept: a texel of each of three textures, row by row.
#include "fx/noise.glsl"
#include "fx/particle.glsl"

#ifndef PARTICLES_ROW
#define PARTICLES_ROW 128
#endif

uniform sampler2D u_particles_place;  // position and age
uniform sampler2D u_particles_motion; // velocity and life
uniform sampler2D u_particles_traits; // size and data

ivec2 particle_texel(int index) { return ivec2(index % PARTICLES_ROW, index / PARTICLES_ROW); }

int particle_index(vec2 pixel) { return int(pixel.y) * PARTICLES_ROW + int(pixel.x); }

vec3 particle_chance(int index, float life) {
    return noise_random(ivec3(index, floatBitsToInt(life), 7));
}

Particle particle_read(int index) {
    ivec2 at = particle_texel(index);
    vec4 place = texelFetch(u_particles_place, at, 0),
         motion = texelFetch(u_particles_motion, at, 0);
    vec4 traits = texelFetch(u_particles_traits, at, 0);
    return Particle(place.xyz, motion.xyz, place.w, motion.w, traits.x, traits.yzw,
                    particle_chance(index, motion.w), index);
}

// A particle that a hook or a force has thrown out of the numbers' range dies.
Particle particle_checked(Particle p) {
    vec4 sum =
        abs(vec4(p.position, p.age)) + abs(vec4(p.velocity, p.life)) + abs(vec4(p.data, p.size));
    // By its bits, since a driver may assume that there is no NaN.
    if (all(lessThan(floatBitsToUint(sum) & 0x7fffffffu, uvec4(floatBitsToUint(1e12))))) return p;
    return Particle(vec3(0.0), vec3(0.0), 0.0, 0.0, 0.0, vec3(0.0), p.chance, p.index);
}
