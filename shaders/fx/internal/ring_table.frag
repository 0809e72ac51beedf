// The surface after a Gaussian dent is let go, as a sum of standing Bessel waves.
#include "fx/dispersion.glsl"

uniform float u_sizes[4];
uniform int u_rows; // for each size
uniform float u_reach;
uniform float u_duration;
uniform vec2 u_resolution;

out vec4 color;

// J0 and J1 to about 2e-4: the power series near zero, and Hankel's expansion beyond.
vec2 bessel(float x) {
    float q = -0.25 * x * x;
    vec2 series = vec2(1.0);
    for (int n = 8; n > 0; n--) series = 1.0 + series * q * (1.0 / vec2(n * n, n * n + n));
    series.y *= 0.5 * x;

    float y = 1.0 / max(x, 4.0);
    vec2 p = 1.0 + y * y * vec2(-9.0, 15.0) / 128.0;
    vec2 r = y * (vec2(1.0, 3.0) / 8.0 - y * y * vec2(75.0, 105.0) / 1024.0);
    vec2 wave = vec2(cos(x - 0.7853982), sin(x - 0.7853982));
    return x < 4.0 ? series : sqrt(0.6366198 * y) * (p * wave + r * wave.yx);
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec2 along = vec2(texel.x, texel.y % u_rows) / vec2(u_resolution.x - 1.0, u_rows - 1);
    float size = u_sizes[texel.y / u_rows];
    float radius = along.x * u_reach;
    float time = along.y * u_duration;

    // Waves past k = 6 / size hold 1e-4 of the dent. A sum in steps of dk repeats every 2π / dk
    // metres, which must be well past the table's reach.
    int steps = clamp(int(3.5 * u_reach / size), 96, 320);
    float dk = 6.0 / size / float(steps);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < steps; i++) {
        float k = (float(i) + 0.5) * dk;
        float weight = k * exp(-0.25 * k * k * size * size - dispersion_damping(k) * time);
        float swing = cos(dispersion_deep(k) * time);
        sum += weight * swing * bessel(k * radius) * vec2(-1.0, k);
    }
    vec2 fade = 1.0 - smoothstep(0.75, 1.0, along);
    color = vec4(sum * 0.5 * size * size * dk * fade.x * fade.y, 0.0, 1.0);
}
