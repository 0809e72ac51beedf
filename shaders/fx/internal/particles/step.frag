// Moves each particle on by one update.
#include "fx/curl.glsl"
#include "fx/distance_field.glsl"
#include "fx/internal/particles/state.glsl"

uniform float u_dt;
uniform vec3 u_gravity, u_wind;
uniform float u_drag;
uniform vec3 u_curl;          // its speed, one over its size, and how far it has drifted
uniform vec4 u_attractors[4]; // position and strength
uniform vec4 u_vortices[4];   // the axis times the strength of the swirl, and the radius
uniform int u_attractor_count;
uniform vec4 u_contact; // bounce, friction, 1 if a hit kills, and the ceiling
uniform sampler2D u_ground;
uniform vec4 u_ground_area; // its corner, and one over its size
layout(location = 0) out vec4 place;
layout(location = 1) out vec4 motion;
#ifdef PARTICLES_HOOK
layout(location = 2) out vec4 traits;
#endif

// Newton's restitution and Coulomb's friction. No two particles bounce quite alike.
void hit(inout Particle p, vec3 normal) {
    float into = max(-dot(p.velocity, normal), 0.0), bounce = into > 0.2 ? u_contact.x : 0.0;
    vec3 along = p.velocity + into * normal;
    along *= max(1.0 - u_contact.y * (1.0 + bounce) * into / (length(along) + 1e-9), 0.0);
    p.velocity = along + bounce * into * normal;
    if (u_contact.z > 0.0) p.age = p.life;
}

float ground_at(vec2 xz) {
    return textureLod(u_ground, (xz - u_ground_area.xy) * u_ground_area.zw, 0.0).r;
}

void meet_ground(inout Particle p, vec3 before) {
    float height = ground_at(p.position.xz);
    if (p.position.y >= height) return;
    vec2 reach = 0.5 / (u_ground_area.zw * vec2(textureSize(u_ground, 0)));
    vec2 x = vec2(reach.x, 0.0), z = vec2(0.0, reach.y), xz = p.position.xz;
    vec2 slope = vec2(ground_at(xz + x) - ground_at(xz - x), ground_at(xz + z) - ground_at(xz - z));
    slope /= 2.0 * reach;
    // It hit within the update, and spends the rest of that on the rebound.
    float late =
        u_dt * (height - p.position.y) / max(before.y - p.position.y, height - p.position.y);
    p.velocity -= late * u_gravity;
    hit(p, normalize(vec3(-slope.x, 1.0, -slope.y)));
    float rise = (p.velocity.y + 0.5 * late * u_gravity.y) * late;
    p.velocity += late * u_gravity;
    p.position.y = height + max(rise, 0.0);
    if (rise <= 0.0) hit(p, normalize(vec3(-slope.x, 1.0, -slope.y)));
}

#ifdef PARTICLES_OBSTACLES
// Goes along the way in strides that nothing can lie within, so that thin things stop it too.
void meet_obstacles(inout Particle p, vec3 before) {
    vec3 way = p.position - before;
    float whole = length(way), gone = 0.0;
    float least =
        0.4 * (u_distance_max.x - u_distance_min.x) / float(textureSize(u_distance_field, 0).x);
    vec4 solid = distance_field(before);
    for (int i = 0; i < 12 && (i == 0 || gone < whole); i++) {
        float clear = max(solid.w, 0.0), stride = min(max(clear, least), whole - gone);
        gone += stride;
        p.position = before + way * (gone / max(whole, 1e-12));
        solid = distance_field(p.position);
        if (solid.w < 0.0) {
            // Back to the surface, since the way out is unsure in the middle of a thin sheet.
            float met = gone - stride * solid.w / (solid.w - clear);
            p.position = before + way * (met / max(whole, 1e-12));
            solid = distance_field(p.position);
            p.position -= solid.xyz * min(solid.w, 0.0);
            hit(p, solid.xyz);
            // One that slides goes on for the rest of the update, if nothing is in its way.
            vec3 onward = p.position + p.velocity * (u_dt * (1.0 - met / max(whole, 1e-12)));
            if (distance(onward, p.position) < 2.0 * least) p.position = onward;
            return;
        }
    }
}
#endif

void main() {
    Particle p = particle_read(particle_index(gl_FragCoord.xy));
    if (p.age < p.life) {
        vec3 before = p.position, start = p.velocity, pull = u_gravity, air = u_wind;
#ifdef PARTICLES_CURL
        vec3 point = p.position * u_curl.y;
        air += u_curl.x * (0.89 * curl_noise(point + u_curl.z * vec3(0.6, -0.7, 0.4)) +
                           0.45 * curl_noise(2.3 * point - u_curl.z * vec3(1.1, 0.9, -0.7) + 9.0));
#endif
        for (int i = 0; i < u_attractor_count; i++) {
            vec3 to = u_attractors[i].xyz - p.position;
            float nearness = inversesqrt(dot(to, to) + u_vortices[i].w * u_vortices[i].w);
            pull += (u_attractors[i].w * to + cross(to, u_vortices[i].xyz)) *
                    (nearness * nearness * nearness);
        }
        // Exact for a steady pull and drag. Small particles follow the air sooner.
        float decay = u_drag * u_dt / max(p.size, 1e-3);
        float mean = decay > 1e-2 ? (1.0 - exp(-decay)) / decay : 1.0 - 0.5 * decay;
        p.velocity += ((air - p.velocity) * decay + pull * u_dt) * mean;
        p.position += 0.5 * (start + p.velocity) * u_dt;
        p.age += u_dt;
#ifdef PARTICLES_HOOK
        particle_update(p, u_dt);
#endif
#ifdef PARTICLES_OBSTACLES
        meet_obstacles(p, before);
#endif
#ifdef PARTICLES_GROUND
        meet_ground(p, before);
#endif
        if (p.position.y > u_contact.w) p.age = p.life;
        p = particle_checked(p);
    }
    place = vec4(p.position, p.age);
    motion = vec4(p.velocity, p.life);
#ifdef PARTICLES_HOOK
    traits = vec4(p.size, p.data);
#endif
}
