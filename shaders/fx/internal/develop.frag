// Turns the HDR picture into display colours: anti-aliasing, bloom, vignette, AgX, grading, dither.
#include "fx/agx.glsl"
#include "fx/dither.glsl"
#include "fx/fxaa.glsl"

in vec2 v_uv;
uniform sampler2D u_hdr, u_glow;
uniform float u_bloom, u_vignette, u_contrast, u_saturation;
uniform float u_glow_share; // 1 if a veil has scaled the glow already
out vec4 color;

const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);

void main() {
#ifdef ALPHA // what is drawn is premultiplied, but the tone curve needs its own colour
    vec4 drawn = texture(u_hdr, v_uv);
    float cover = clamp(drawn.a, 0.0, 1.0);
    vec3 light = drawn.rgb / max(cover, 1e-3);
#elif defined(FXAA)
    vec3 light = fxaa_linear(u_hdr, v_uv);
#else
    vec3 light = texture(u_hdr, v_uv).rgb;
#endif
    vec2 out_from_middle = v_uv - 0.5;
    vec2 shares = vec2(1.0 - u_bloom, u_glow_share);
    shares *= 1.0 - 2.0 * u_vignette * dot(out_from_middle, out_from_middle);
    vec3 shown = agx(min(light, 6e4) * shares.x + texture(u_glow, v_uv).rgb * shares.y);
    float bend = 2.0 * u_contrast - 2.0; // this share of the way to smoothstep
    shown *= (1.0 - bend) + shown * (3.0 * bend - 2.0 * bend * shown);
    float grey = dot(shown, LUMA) * (1.0 - u_saturation);
#ifdef DITHER
    grey += dither_noise(gl_FragCoord.xy) / 255.0;
#endif
    color = vec4(shown * u_saturation + grey, 1.0);
#ifdef ALPHA
    color = clamp(color, 0.0, 1.0) * cover;
#endif
}
