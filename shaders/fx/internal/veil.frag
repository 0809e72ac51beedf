// Lays a veil of light over the bloom, and scales that to its share, so that one fetch gives both.
in vec2 v_uv;
uniform sampler2D u_veil;
uniform float u_bloom;
out vec4 color;

void main() { color = vec4(texture(u_veil, v_uv).rgb, 1.0 - u_bloom); }
