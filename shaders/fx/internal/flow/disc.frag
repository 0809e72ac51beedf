// A value over a disc of the grid, which falls to nothing at the rim as 1 - r².
uniform vec4 u_disc; // its middle, and one over its radii, in cells
uniform vec4 u_value;
out vec4 color;

void main() {
    vec2 offset = (gl_FragCoord.xy - u_disc.xy) * u_disc.zw;
    color = u_value * max(1.0 - dot(offset, offset), 0.0);
}
