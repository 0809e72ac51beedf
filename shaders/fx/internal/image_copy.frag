// Copies an image of the target's size.
uniform sampler2D u_copied;
out vec4 color;

void main() { color = texelFetch(u_copied, ivec2(gl_FragCoord.xy), 0); }
