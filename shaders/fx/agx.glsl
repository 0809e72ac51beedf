// Sobotka's AgX tone mapping: bright colours fade to white as they do on film.

// From exposed linear light to display values. The result is encoded: do not apply sRGB again.
vec3 agx(vec3 color) {
    const vec3 INSET = vec3(0.0424, 0.0784, 0.0792);
    const float STOPS = 16.5, GREY = 10.0 / STOPS; // ten stops lie below middle grey
    vec3 stops = log2(max(color + dot(color, INSET / 0.8), 1e-6));
    vec3 u = clamp(stops / STOPS + (GREY + log2(0.8 / 0.18) / STOPS), 0.0, 1.0) - GREY;
    // The curve is 0.5 + 2u / (1 + a |u|^b)^(1 / b), with (a, b) = (59.51, 3) below grey and
    // (69.86, 3.25) above. This fit of the divisor's square saves the powers, and is within 0.0015.
    vec3 fit =
        3.63482 + u * (-7.59302 + u * (76.8934 + u * (71.8241 + u * (-210.01 - 257.667 * u))));
    vec3 bent = u * inversesqrt(1.0 + u * u * fit);
    return clamp(2.5 * bent + (0.5 - dot(bent, 2.5 * INSET)), 0.0, 1.0); // the inset, undone
}
