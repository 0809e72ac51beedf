// Adds one ring's slope to the tile.
uniform sampler2D u_table;
uniform float u_reach;

in vec2 v_offset;
flat in float v_age;
flat in float v_amplitude;
out vec4 color;

void main() {
    float radius = max(length(v_offset), 1e-6);
    vec2 size = vec2(textureSize(u_table, 0));
    vec2 uv = (vec2(radius / u_reach, v_age) * (size - 1.0) + 0.5) / size;
    color = vec4(v_amplitude * textureLod(u_table, uv, 0.0).g * v_offset / radius, 0.0, 0.0);
}
