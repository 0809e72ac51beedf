// Turns the HDR picture into display colours: bloom, vignette, AgX, grading and dither.
#include "fx/agx.glsl"
#include "fx/dither.glsl"

in vec2 v_uv;
uniform sampler2D u_hdr, u_glow;
uniform float u_bloom, u_vignette, u_contrast, u_saturation;
uniform bool u_veiled; // the glow is scaled already
out vec4 color;

const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);

void main() {
    vec3 light = min(texture(u_hdr, v_uv).rgb, 6e4);
    light = light * (1.0 - u_bloom) + texture(u_glow, v_uv).rgb * (u_veiled ? 1.0 : u_bloom);
    vec2 out_from_middle = v_uv - 0.5;
    vec3 shown = agx(light * (1.0 - 2.0 * u_vignette * dot(out_from_middle, out_from_middle)));
    shown = mix(shown, shown * shown * (3.0 - 2.0 * shown), 2.0 * (u_contrast - 1.0));
    float luma = dot(shown, LUMA);
    shown = mix(vec3(luma), shown, u_saturation);
#ifdef DITHER
    shown = dither(shown, gl_FragCoord.xy);
#endif
#ifdef LUMA_IN_ALPHA
    color = vec4(shown, luma);
#else
    color = vec4(shown, 1.0);
#endif
}
