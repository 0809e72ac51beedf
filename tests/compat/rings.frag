#ifdef GL_ES
precision mediump float;
#endif
uniform vec2 u_resolution;
uniform float u_time;
out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    color = vec4(uv.y, 0.5 + 0.5 * cos(20.0 * length(uv - 0.5) - u_time), u_time / 10.0, 1.0);
}
