// Sobotka's AgX tone mapping: bright colours fade to white as they do on film.

// From exposed linear light to display values. The result is encoded: do not apply sRGB again.
vec3 agx(vec3 color) {
    const vec3 INSET = vec3(0.0424, 0.0784, 0.0792);
    vec3 inset = max(0.8 * color + dot(color, INSET), 1e-6);
    vec3 u = clamp(log2(inset / 0.18), -10.0, 6.5) / 16.5;
    vec3 shoulder = step(0.0, u);
    vec3 size = abs(u);
    vec3 power = size * size * size * mix(vec3(59.51), 69.86 * sqrt(sqrt(size)), shoulder);
    vec3 y = 0.5 + 2.0 * u * pow(1.0 + power, mix(vec3(-1.0 / 3.0), vec3(-1.0 / 3.25), shoulder));
    return clamp((y - dot(y, INSET)) / 0.8, 0.0, 1.0);
}
