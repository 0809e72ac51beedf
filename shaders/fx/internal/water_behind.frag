// Copies the picture for water to refract, with the height of what each pixel shows in alpha.
uniform sampler2D u_picture;
uniform sampler2D u_picture_depth;
uniform mat4 fx_inverse_view_projection;

in vec2 v_uv;
out vec4 color;

void main() {
    float depth = min(texture(u_picture_depth, v_uv).r, 0.99999);
    vec4 seen = fx_inverse_view_projection * vec4(vec3(v_uv, depth) * 2.0 - 1.0, 1.0);
    color = vec4(texture(u_picture, v_uv).rgb, seen.y / seen.w);
}
