// A particle's shape, drawn out along its streak.
#include "fx/tiling_noise.glsl"

uniform sampler2D u_particles_texture;
#ifdef fx_has_u_particles_depth
uniform sampler2D u_particles_depth;
uniform float u_particles_soft;
uniform mat4 u_projection;
#endif

flat in vec4 v_color;
flat in vec4 v_shape;
in vec4 v_corner;
out vec4 color;

#ifdef fx_has_u_particles_depth
float metres_away(float depth) {
    float z = 2.0 * depth - 1.0;
    return (u_projection[3][2] - z * u_projection[3][3]) /
           (u_projection[2][2] - z * u_projection[2][3]);
}
#endif

void main() {
#ifdef PARTICLES_POINTS
    vec2 at = 2.0 * gl_PointCoord - 1.0;
#else
    vec2 at = vec2(sign(v_corner.x) * max(abs(v_corner.x) - v_shape.x, 0.0), v_corner.y);
#endif
    float squared = dot(at, at), inside = max(1.0 - squared, 0.0);
    float c = cos(v_shape.z), s = sin(v_shape.z);
    vec2 turned = mat2(c, s, -s, c) * vec2(v_corner.x / (1.0 + v_shape.x), v_corner.y);
#if defined(PARTICLES_TEXTURE)
    vec4 texel = texture(u_particles_texture, 0.5 + 0.5 * turned);
    vec4 shape = vec4(texel.rgb, 1.0) * texel.a * step(max(abs(turned.x), abs(turned.y)), 1.0);
#elif defined(PARTICLES_PUFF)
    float wisps = tiling_fractal(0.05 * turned + v_shape.w, vec2(24.0), 3, 0.55, 3).x;
    vec4 shape = vec4(inside * inside * smoothstep(0.2, 0.9, wisps + 0.2 * inside));
#elif defined(PARTICLES_BUBBLE)
    // Air in water mirrors all light past 49 degrees, so a bubble is a bright ring around a glint.
    float pixel = length(dFdx(v_corner.xy)), ring = smoothstep(0.25, 0.6, squared + 0.5 * pixel);
    vec4 shape = vec4(clamp(inside / (pixel + 1e-3), 0.0, 1.0) * (0.2 + 0.8 * ring));
    shape.rgb *= 1.0 + 0.5 * at.y + 4.0 * max(0.3 - distance(at, vec2(-0.2, 0.35)), 0.0) / 0.3;
#else
    vec4 shape = vec4(smoothstep(0.0, 1.0, inside));
#endif
    color = v_color * shape;
#ifndef PARTICLES_POINTS
    color *= v_corner.z * v_corner.z;
#endif
#ifdef fx_has_u_particles_depth
    float behind = texelFetch(u_particles_depth, ivec2(gl_FragCoord.xy), 0).r;
    float gap = metres_away(behind) - metres_away(gl_FragCoord.z);
    color *= smoothstep(0.0, u_particles_soft > 0.0 ? u_particles_soft : v_shape.y + 1e-4, gap);
#endif
}
