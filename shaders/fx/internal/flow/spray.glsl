// Moves a new particle to where a solid drives through the water, or kills it if it finds no such
// place. Its emitter's data is the size of the box to search, and how high the spray is thrown.
#include "fx/flow.glsl"
#include "fx/noise.glsl"
#include "fx/particle.glsl"

uniform sampler2D u_flow_terrain;

void particle_birth(inout Particle p) {
    vec3 chance = vec3(0.0), middle = p.position;
    Flow flow;
    for (int i = 0; i < 24; i++) {
        chance = noise_random(ivec3(floatBitsToInt(p.chance.xy), i));
        p.position.xz = middle.xz + p.data.xy * (chance.xy - 0.5);
        flow = flow_at(p.position.xz);
        if (flow.churn > 0.1) break;
    }
    vec2 uv = (p.position.xz - u_flow_area.xy) * u_flow_area.zw;
    p.position.y = textureLod(u_flow_terrain, uv, 0.0).b + flow.depth;
    float calm = textureLod(u_flow_surface, uv, 0.0).b, deep = min(calm / 0.02, 1.0);
    if (flow.churn <= 0.1 || chance.z > deep + min(calm / 0.002, 0.08)) p.life = 0.0;

    // It leaves as a fan to either side, in sheets that follow the ground's bumps.
    float speed = length(p.velocity.xz), side = p.chance.x < 0.5 ? -1.0 : 1.0;
    vec3 ahead = vec3(p.velocity.x, 0.0, p.velocity.z) / (speed + 1e-3);
    vec3 gust = noise_vector(p.position * 2.5);
    float thrown =
        min(speed, 9.0) * (0.35 + 0.65 * deep) * mix(0.25, 1.0, p.chance.y) * (1.0 + 0.3 * gust.x);
    float rise = 0.85 + 0.2 * gust.y + 0.35 * (p.chance.z - 0.5);
    p.velocity =
        ahead * speed * (0.25 + 0.55 * fract(7.0 * p.chance.x)) +
        0.9 * thrown *
            vec3(-ahead.z * side * cos(rise), p.data.z * sin(rise), ahead.x * side * cos(rise));
}
