// Enlarges the halos onto the picture.
uniform sampler2D u_halos;

in vec2 v_uv;
out vec4 color;

void main() { color = vec4(texture(u_halos, v_uv).rgb, 0.0); }
