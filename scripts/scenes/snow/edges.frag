// Red keeps each cell's height. Green is 1 where snow can lie on a thing: not at its edge.
uniform sampler2D u_heights;
uniform vec2 u_resolution;
in vec2 v_uv;
out vec4 top;

const float STEEPEST = 15.0; // metres of rise over the whole map's width

void main() {
    float height = texture(u_heights, v_uv).r;
    bool holds = height > 0.0;
    for (int i = 0; i < 9; i++) {
        float beside = texture(u_heights, v_uv + vec2(i % 3 - 1, i / 3 - 1) / u_resolution).r;
        holds = holds && abs(beside - height) * u_resolution.x < STEEPEST;
    }
    top = vec4(height, float(holds), 0.0, 1.0);
}
