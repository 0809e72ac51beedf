#ifdef GL_ES
precision mediump float;
#endif

uniform vec2 u_resolution;
uniform vec2 u_mouse;
uniform float u_time;

void main() {
    gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, u_time, u_mouse.x / u_resolution.x);
}
