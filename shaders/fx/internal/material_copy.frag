// Copies an image into a target of its own size.
uniform sampler2D u_image;
out vec4 color;

void main() { color = texelFetch(u_image, ivec2(gl_FragCoord.xy), 0); }
