// The bar's level meter: a column of lights for each band of the mix, up to about 750 Hz.
uniform sampler2D u_spectrum;
in vec2 v_uv;
out vec4 color;

void main() {
    vec2 cell = v_uv * vec2(16.0, 8.0);
    float level = texelFetch(u_spectrum, ivec2(2 * int(cell.x), 0), 0).r;
    float lit = step(floor(cell.y) / 8.0, level) * step(length(fract(cell) - 0.5), 0.35);
    color = vec4(lit * mix(vec3(0.1, 2.0, 3.0), vec3(4.0, 0.2, 1.0), v_uv.y), 1.0);
}
