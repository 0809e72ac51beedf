// Multiplies the image by the light that contact shadows leave, averaged over two texels each way.
uniform sampler2D u_left;
in vec2 v_uv;
out vec4 color;

void main() {
    vec3 apart = vec3(0.5 / vec2(textureSize(u_left, 0)), 0.0);
    vec2 across = apart.xz - apart.zy;
    float left = texture(u_left, v_uv + apart.xy).r + texture(u_left, v_uv - apart.xy).r +
                 texture(u_left, v_uv + across).r + texture(u_left, v_uv - across).r;
    color = vec4(vec3(0.25 * left), 1.0);
}
