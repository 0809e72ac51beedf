// Copies a picture, upside down if asked.
uniform sampler2D u_picture;
uniform bool u_flip;
uniform vec2 u_resolution;
out vec4 color;

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    color = texture(u_picture, vec2(uv.x, u_flip ? 1.0 - uv.y : uv.y));
}
