// Enlarges a picture, to be averaged with the level above: the dual filter's way up.
in vec2 v_uv;
uniform sampler2D u_source;
out vec4 color;

vec3 pair(vec2 offset) {
    return texture(u_source, v_uv + offset).rgb + texture(u_source, v_uv - offset).rgb;
}

void main() {
    vec2 d = 0.5 / vec2(textureSize(u_source, 0));
    vec3 axial = pair(vec2(2.0 * d.x, 0.0)) + pair(vec2(0.0, 2.0 * d.y));
    color = vec4((axial + 2.0 * (pair(d) + pair(vec2(d.x, -d.y)))) / 12.0, 0.5);
}
