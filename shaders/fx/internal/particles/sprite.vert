// A quad for each particle, and one for each piece of its trail. None is thinner than a pixel: it
// fades instead, so that far particles do not flicker.
#include "fx/internal/particles/state.glsl"
#include "fx/internal/quads.glsl"
#ifdef fx_has_u_focus
#include "fx/focus.glsl"
#endif
#ifdef PARTICLES_LIT
#include "fx/lighting.glsl"
#endif

#ifndef PARTICLES_COLORS
#define PARTICLES_COLORS 1
#endif
#ifndef PARTICLES_SIZES
#define PARTICLES_SIZES 1
#endif
#ifndef PARTICLES_TRAIL
#define PARTICLES_TRAIL 0
#endif
#ifdef PARTICLES_ADD
const float COVERS = 0.0;
#else
const float COVERS = 1.0;
#endif

uniform mat4 u_view_projection, u_projection;
uniform vec2 u_resolution;
uniform int u_particles_count;
uniform vec4 u_particles_colors[PARTICLES_COLORS];
uniform float u_particles_sizes[PARTICLES_SIZES];
uniform vec3 u_particles_times; // seconds: past the update, of the stretch, and of the trail
uniform float u_particles_glow;
#if PARTICLES_TRAIL > 0
uniform sampler2D u_particles_history;
uniform vec2 u_particles_slots[PARTICLES_TRAIL]; // newest first: its first row, and its age
#endif

flat out vec4 v_color; // premultiplied
flat out vec4 v_shape; // half its streak in radii; its radius in metres; its angle; its own chance
out vec4 v_corner;     // along and across, in radii; the fade along a trail; 1 in a trail

#ifdef PARTICLES_LIT
// How much brighter than a matt ball it is, for light that turns by this cosine: drops and mist
// scatter most light onwards (Henyey and Greenstein, with g = 0.6, over a floor).
float phase(float onward) { return 0.5 + 0.32 * pow(1.36 - 1.2 * onward, -1.5); }

vec3 light_at(vec3 position) {
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    vec3 ray = position - u_camera, to_lamp;
    ray *= inversesqrt(max(dot(ray, ray), 1e-12));
    vec3 direct =
        u_sun_irradiance * (lighting_key(position, UP).x * phase(dot(ray, u_sun_direction)));
    for (int i = 0; i < u_lamp_count; i++) {
        vec3 irradiance = lighting_lamp(i, position, to_lamp) * lighting_lamp_matt(i);
        direct +=
            irradiance * (phase(dot(ray, to_lamp)) * lighting_lamp_shadow(i, position, to_lamp));
    }
    direct += 4.0 * lighting_local_irradiance(position, vec3(0.0));
    return lighting_ambient(position, normalize(UP + 0.5 * ray)) + direct * (0.5 / BRDF_PI);
}
#endif

Sprite sprite_of(Particle p) {
    // Every key is visited, since GPUs are slow to index a uniform by a value that varies.
    vec2 key = p.age / p.life * vec2(PARTICLES_COLORS - 1, PARTICLES_SIZES - 1);
    vec4 color = u_particles_colors[0];
    float size = u_particles_sizes[0];
    for (int i = 1; i < PARTICLES_COLORS; i++)
        color = mix(color, u_particles_colors[i], clamp(key.x - float(i - 1), 0.0, 1.0));
    for (int i = 1; i < PARTICLES_SIZES; i++)
        size = mix(size, u_particles_sizes[i], clamp(key.y - float(i - 1), 0.0, 1.0));
    Sprite sprite = Sprite(p.position, color, color.rgb * u_particles_glow, size * p.size,
                           6.2831853 * p.chance.x);
#ifdef PARTICLES_HOOK
    particle_draw(p, sprite);
#endif
    return sprite;
}

void main() {
    gl_Position = QUAD_HIDDEN;
    v_color = v_shape = v_corner = vec4(0.0);
#ifdef PARTICLES_POINTS
    gl_PointSize = 1.0;
#endif
    int index = quad_index() / (PARTICLES_TRAIL + 1), piece = quad_index() % (PARTICLES_TRAIL + 1);
    if (index >= u_particles_count) return;
    Particle p = particle_read(index);
    if (p.age >= p.life) return;
    vec3 head = p.position + p.velocity * u_particles_times.x;
    vec3 tail = head - p.velocity * min(u_particles_times.y, p.age);
    vec2 fade = vec2(1.0);
#if PARTICLES_TRAIL > 0
    if (piece > 0) {
        vec2 newer = u_particles_slots[max(piece - 2, 0)], older = u_particles_slots[piece - 1];
        ivec2 at = particle_texel(index);
        if (piece > 1) head = texelFetch(u_particles_history, at + ivec2(0, newer.x), 0).xyz;
        if (piece == 1) newer.y = 0.0;
        if (newer.y > p.age) return;
        // A slot from before its birth holds another particle.
        tail = older.y <= p.age ? texelFetch(u_particles_history, at + ivec2(0, older.x), 0).xyz
                                : head - p.velocity * (piece == 1 ? p.age : 0.0);
        fade = max(1.0 - vec2(newer.y, older.y) / u_particles_times.z, 0.0);
    }
#endif
    Sprite sprite = sprite_of(p);
    vec3 shift = sprite.position - p.position;
    vec4 front = u_view_projection * vec4(head + shift, 1.0),
         back = u_view_projection * vec4(tail + shift, 1.0);
    if (min(front.w, back.w) < 1e-3 || sprite.color.a <= 0.0 || sprite.size <= 0.0) return;

    vec2 corner = quad_corner(), half_screen = 0.5 * u_resolution;
    float true_radius = 0.5 * sprite.size * abs(u_projection[1][1]) * half_screen.y / front.w;
    float radius = max(true_radius, 1.0);
#ifdef fx_has_u_focus
    radius = length(vec2(radius, focus_radius(front.w) * u_resolution.y));
#endif
    float thinned = true_radius / radius;
#ifdef PARTICLES_POINTS
    float cap = 1.0, half_streak = 0.0, alpha = sprite.color.a * thinned * thinned;
    gl_Position = front;
    gl_PointSize = 2.0 * radius;
#else
    vec2 streak = (front.xy / front.w - back.xy / back.w) * half_screen;
    float streak_px = length(streak), half_streak = 0.5 * streak_px / radius;
    vec2 along = streak_px > 1e-3 ? streak / streak_px : vec2(1.0, 0.0);
    // A streak spreads the light of its particle; a trail adds to it, and its pieces meet end to
    // end.
    float cap = float(piece == 0);
    float alpha = sprite.color.a * thinned * mix(1.0, thinned / (1.0 + 2.0 * half_streak), cap);
    gl_Position = corner.x > 0.0 ? front : back;
    vec2 offset = cap * corner.x * along + corner.y * vec2(-along.y, along.x);
    gl_Position.xy += offset * radius / half_screen * gl_Position.w;
#endif

    vec3 color = sprite.color.rgb;
#ifdef PARTICLES_LIT
    color = color * light_at(head) + sprite.emission;
    float clarity = lighting_clarity(distance(head, u_camera));
    color = color * clarity + u_fog_color * ((1.0 - clarity) * COVERS);
#else
    color += sprite.emission;
#endif
    v_color = vec4(min(color, 6e4), COVERS) * min(alpha, 1.0);
    v_shape.xy = vec2(half_streak, 0.5 * sprite.size);
#if defined(PARTICLES_TEXTURE) || defined(PARTICLES_PUFF)
    v_shape.zw = vec2(sprite.angle, p.chance.y);
#endif
    v_corner =
        vec4(corner.x * (cap + half_streak), corner.y, corner.x > 0.0 ? fade.x : fade.y, 1.0 - cap);
}
