// Noise from a volume of random numbers.
uniform sampler3D u_noise;

// Three unrelated noises from -1 to 1, with features about 1 apart.
vec3 turbulence(vec3 point) {
    vec3 cell = floor(point);
    vec3 uvw = (cell + smoothstep(0.0, 1.0, point - cell) + 0.5) / 32.0;
    return 2.0 * textureLod(u_noise, uvw, 0.0).xyz - 1.0;
}
