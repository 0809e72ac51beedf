// Averages the cover map over a disc, since gusts blur the edge of a dry patch.
uniform sampler2D u_depth;
uniform vec2 u_radius;    // in uv
uniform float u_headroom; // as a share of the map's height

in vec2 v_uv;
out vec4 color;

const int TAPS = 24;
const float GOLDEN_ANGLE = 2.3999632;

void main() {
    vec2 sum = vec2(0.0);
    for (int i = 0; i < TAPS; i++) {
        float angle = float(i) * GOLDEN_ANGLE;
        vec2 offset = vec2(cos(angle), sin(angle)) * (float(i) + 0.5) / float(TAPS);
        float rise = 1.0 - textureLod(u_depth, v_uv + offset * u_radius, 0.0).r;
        sum += step(u_headroom, rise) * vec2(1.0, rise);
    }
    color = vec4(sum / float(TAPS), 0.0, 1.0);
}
