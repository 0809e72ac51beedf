// Sobotka's AgX tone mapping: bright colours fade to white as they do on film.

// From exposed linear light to display values. The result is encoded: do not apply sRGB again.
vec3 agx(vec3 color) {
    const vec3 INSET = vec3(0.0424, 0.0784, 0.0792);
    vec3 inset = max(0.8 * color + dot(color, INSET), 1e-6);
    vec3 u = clamp(log2(inset / 0.18), -10.0, 6.5) / 16.5;
    // The curve is 0.5 + 2u / (1 + a |u|^b)^(1 / b), with (a, b) = (59.51, 3) below grey and
    // (69.86, 3.25) above. This fit of the divisor's square saves the powers, and is within 0.0015.
    vec3 fit =
        3.63482 + u * (-7.59302 + u * (76.8934 + u * (71.8241 + u * (-210.01 - 257.667 * u))));
    vec3 y = 0.5 + 2.0 * u * inversesqrt(1.0 + u * u * fit);
    return clamp((y - dot(y, INSET)) / 0.8, 0.0, 1.0);
}
