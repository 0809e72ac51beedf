// Water over the surfaces in a depth map, to blend onto an image that shows them dry.
#include "fx/internal/material_wet.glsl"
#include "fx/lighting.glsl"

uniform sampler2D u_depth;
uniform mat4 u_view_projection, fx_inverse_view_projection;
uniform vec3 u_camera;
uniform float u_wet_amount;
out vec4 color;

const float GREY = 0.4; // stands in for the surface's own colour

float depth_at(ivec2 pixel) {
    return texelFetch(u_depth, clamp(pixel, ivec2(0), textureSize(u_depth, 0) - 1), 0).r;
}

vec3 position_at(ivec2 pixel) {
    vec2 uv = (vec2(pixel) + 0.5) / vec2(textureSize(u_depth, 0));
    vec4 seen = fx_inverse_view_projection * vec4(2.0 * vec3(uv, depth_at(pixel)) - 1.0, 1.0);
    return seen.xyz / seen.w;
}

// The shorter of the steps to either side, which is the one that stays on the surface.
vec3 step_along(ivec2 pixel, ivec2 axis, vec3 here) {
    vec3 ahead = position_at(pixel + axis) - here, behind = here - position_at(pixel - axis);
    return dot(ahead, ahead) < dot(behind, behind) ? ahead : behind;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 position = position_at(pixel), to_eye = normalize(u_camera - position);
    vec3 across = step_along(pixel, ivec2(1, 0), position);
    vec3 up = step_along(pixel, ivec2(0, 1), position);
    vec3 normal = normalize(cross(across, up) + 1e-12 * to_eye);

    Material m = Material(position, normal, vec2(0.0), vec4(GREY), 0.0, 0.5, vec3(0.0), 1.0,
                          vec3(0.04), 1.0, 0.0, 0.1, normal, 0.04, u_wet_amount, -1.0);
    wetness_apply(m, normal, u_camera, Rest(position, normal, vec3(0.0, 1.0, 0.0)));
    if (depth_at(pixel) == 1.0) discard; // only now, since wetness takes derivatives

    Surface film = lighting_surface(position, m.clearcoat_normal, vec3(0.0));
    film.roughness = m.clearcoat_roughness;
    float mirrored = brdf_mirror_share(vec3(0.04), dot(film.normal, to_eye), film.roughness).x;
    float left = min(m.color.g / GREY, 1.0) * (1.0 - mirrored * m.clearcoat);
    float clarity = lighting_clarity(distance(position, u_camera));
    color = vec4(min(lighting_shade(film, u_camera), 6e4) * m.clearcoat, 1.0 - left) * clarity;

    // A pixel's length nearer, so that no sample of the surface itself hides it.
    vec4 clip = u_view_projection * vec4(position + to_eye * (length(across) + length(up)), 1.0);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
}
