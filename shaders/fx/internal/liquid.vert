// A liquid's surface, from the corners that liquid_corners.frag found. An instance is a row of
// quads.
#include "fx/internal/liquid_outputs.glsl"

in vec3 a_position; // a texel of the row
uniform sampler2D u_liquid_positions, u_liquid_normals, u_liquid_tints;
uniform float u_liquid_hiding; // metres that it stays under a model's own surface until that wears

void main() {
    ivec2 texel = ivec2(a_position.xy) + ivec2(0, 2 * gl_InstanceID);
    vec4 position = texelFetch(u_liquid_positions, texel, 0);
    vec4 normal = texelFetch(u_liquid_normals, texel, 0),
         tint = texelFetch(u_liquid_tints, texel, 0);
    float wear = u_liquid_hiding > 0.0 ? tint.w : 1.0;
    position.xyz -=
        normal.xyz * min(u_liquid_hiding, 0.4 * position.w) * (1.0 - smoothstep(0.05, 0.6, wear));
    place_vertex(position.xyz, normal.xyz, position.xyz, normal.xyz);
    v_uv = v_uv2 = vec2(0.0);
    v_color = vec4(1.0);
    v_tangent = vec4(0.0);
    v_tint = tint.rgb;
    v_liquid = vec4(normal.w, wear, position.w, wear - 0.015);
    if (position.w == 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
