// Stand-ins for the stock cube maps: ground, a ring of tall things, and a bright sky.
#include "cube.glsl"
#include "stand_in.glsl"
out vec4 color;

void main() {
    vec3 direction = rb_cube_direction(u_layer, gl_FragCoord.xy / u_resolution);
    if (u_upright) direction.y = -direction.y;
    float around = atan(direction.z, direction.x) / 6.2831853 + 0.5;
#ifdef LOOK_BLURRED
    float softness = 0.6;
    vec4 level = vec4(0.5);
    vec4 wall = vec4(0.5);
    float skyline = 0.3 + 0.2 * direction.x;
#else
    float softness = 0.01;
    vec4 level = clouds(0.2 * direction.xz / (abs(direction.y) + 0.3), vec2(6.0), 5);
    vec4 wall = clouds(vec2(around, 0.15 * direction.y), vec2(32.0), 4);
    float skyline = 0.05 + 0.55 * clouds(vec2(around, 0.0), vec2(10.0), 3).g;
#endif
    vec3 ground = u_dark * (0.4 + level.r);
    vec3 things = mix(0.5 * u_dark, 2.2 * u_dark, clamp(wall.r, 0.0, 1.0));
    vec3 sky = mix(u_light * vec3(0.7, 0.8, 0.9), vec3(1.0), smoothstep(0.35, 0.9, level.g));
    vec3 below = mix(ground, things, smoothstep(-softness, softness, direction.y + 0.1));
    color = vec4(mix(below, sky, smoothstep(-softness, softness, direction.y - skyline)), 1.0);
}
