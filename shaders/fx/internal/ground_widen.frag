// Shows the image of quick ground, which was drawn narrow.
uniform sampler2D u_ground_image;
uniform vec2 u_resolution;
out vec4 color;

void main() { color = textureLod(u_ground_image, gl_FragCoord.xy / u_resolution, 0.0); }
