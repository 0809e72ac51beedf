// Something for the drops to hold: hills at sunset and a town's lights, out of focus.
in vec2 v_uv;
uniform vec2 u_resolution;
out vec4 color;

void main() {
    vec2 p = (v_uv - 0.5) * vec2(u_resolution.x / u_resolution.y, 1.0);
    float sun = distance(p, vec2(0.25, 0.04));
    vec3 glow = vec3(1.0, 0.24, 0.05);
    vec3 light =
        vec3(0.02, 0.06, 0.16) + glow * (0.9 * exp(-7.0 * abs(p.y)) + 2.0 * exp(-7.0 * sun));
    light += vec3(9.0, 4.5, 1.5) * (1.0 - smoothstep(0.03, 0.06, sun));

    for (float i = 0.0; i < 4.0; i++) {
        float ridge =
            -0.085 * i + 0.04 * sin(p.x * (3.0 + i) + 2.4 * i) + 0.012 * sin(p.x * 13.0 + i);
        vec3 hill =
            mix(vec3(0.01, 0.018, 0.04), 0.3 * light + vec3(0.02, 0.03, 0.08), 0.75 - 0.22 * i);
        light = mix(hill, light, smoothstep(-0.012, 0.012, p.y - ridge));
    }
    for (float i = 0.0; i < 22.0; i++) {
        vec3 luck = fract(i * i * vec3(0.137, 0.291, 0.713) + i * vec3(0.618, 0.414, 0.732));
        vec2 lamp = vec2(1.8 * luck.x - 0.9, -0.2 - 0.25 * luck.y);
        vec3 hue = luck.z < 0.75 ? vec3(1.0, 0.25 + 0.4 * luck.z, 0.06) : vec3(0.1, 0.6, 0.8);
        float radius = 0.018 + 0.022 * luck.y;
        light += hue * (0.1 + 0.4 * luck.z) *
                 (1.0 - smoothstep(-0.004, 0.004, distance(p, lamp) - radius));
    }
    color = vec4(light, 1.0);
}
