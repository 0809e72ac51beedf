// Blue rings and rays on white china, which show how the liquid bends light.
#include "fx/material.glsl"

void material_hook(inout Material m) {
    float radius = length(m.position.xz), turn = atan(m.position.z, m.position.x + 1e-9);
    float wave = sin(330.0 * radius + 1.3 * cos(16.0 * turn));
    float line = smoothstep(-1.0, 1.0, (wave - 0.45) / max(fwidth(wave), 0.05));
    m.color.rgb = mix(vec3(0.5, 0.49, 0.45), vec3(0.02, 0.07, 0.25), line * step(radius, 0.158));
}
