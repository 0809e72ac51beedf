// A crown is a thin, streaked sheet that tears into fingers; a droplet is a soft dot.

in vec3 v_light;
in vec4 v_shape;
out vec4 color;

float crown_opacity(float angle, float up, float life, float edge_on) {
    float bent = angle + 0.05 * sin(5.0 * angle + 4.0 * up) + 0.04 * sin(11.0 * angle - 3.0 * up);
    float finger = 0.5 + 0.35 * cos(23.0 * bent) + 0.15 * cos(37.0 * bent + 1.0);
    float below_rim = 1.0 - (0.2 + 0.5 * life) * (1.0 - finger * finger) - up;
    float rim = 1.0 - smoothstep(0.02, 0.16, below_rim), foam = 1.0 - smoothstep(0.0, 0.25, up);
    float sheet = 0.07 + 0.3 * finger * finger * up + 0.45 * edge_on * edge_on * edge_on;
    return min(sheet + 0.4 * rim + 0.3 * foam, 0.9) * smoothstep(0.0, 0.03, below_rim) *
           (1.0 - smoothstep(0.55, 1.0, life));
}

void main() {
    float opacity;
    if (v_shape.w < -0.5)
        opacity = v_shape.z * (1.0 - smoothstep(0.5, 1.0, length(v_shape.xy)));
    else
        opacity = crown_opacity(6.2831853 * v_shape.x, v_shape.y, v_shape.z, v_shape.w);
    color = opacity * vec4(v_light, 0.8);
}
