// Puts each pixel's distance ahead of the camera beside its colour, so that one sampler holds both.
uniform sampler2D u_color, u_depth;
uniform mat4 fx_inverse_view_projection;
uniform vec4 u_ahead;
in vec2 v_uv;
out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(u_depth, pixel, 0).r;
    vec4 seen = fx_inverse_view_projection * vec4(2.0 * vec3(v_uv, depth) - 1.0, 1.0);
    const float FAR_M = 6e4;
    const float BRIGHTEST = 64.0; // a glint of one pixel would flicker in its reflections
    float ahead = depth < 1.0 ? min(dot(u_ahead, seen / seen.w), FAR_M) : FAR_M;
    color = vec4(min(texelFetch(u_color, pixel, 0).rgb, BRIGHTEST), ahead);
}
