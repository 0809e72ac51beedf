#include "rule.glsl"

uniform sampler2D u_cells;
uniform vec2 u_resolution;
in vec2 v_uv;
out vec4 color;

void main() {
    float alive = texture(u_cells, v_uv).r, all_nine = 0.0;
    for (int i = 0; i < 9; i++) {
        all_nine += texture(u_cells, v_uv + vec2(i % 3 - 1, i / 3 - 1) / u_resolution).r;
    }
    color = vec4(rule(alive, all_nine - alive));
}
