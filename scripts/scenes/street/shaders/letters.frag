// A letter of paint, of lit plastic, or of neon with a glow on the board behind it.
#include "street.glsl"

uniform sampler2D u_letters;

void main() {
    vec3 glyph = slanted(u_letters, v_uv).rgb;
    float neon = v_data.x, covered = mix(glyph.r, glyph.g, neon);
    vec3 shine = v_color.rgb * v_data.z * u_glow_gain;
    float clear = lighting_clarity(distance(v_position, u_camera));
    vec3 letter = mix(u_fog_color, v_color.rgb * v_ambient + shine, clear);
    color = vec4(letter * covered + shine * (0.05 * neon * glyph.b * clear), covered);
}
