// How waves on water move and die away, by wavenumber `k` (2π over the wavelength, per metre).

// The angular frequency in rad/s, under gravity and surface tension, in deep water.
float dispersion_deep(float k) {
    const float TENSION_PER_DENSITY = 0.0728 / 998.0;
    return sqrt(9.81 * k + TENSION_PER_DENSITY * k * k * k);
}

// The same in water of any depth.
float dispersion_frequency(float k, float depth_m) {
    return dispersion_deep(k) * sqrt(tanh(min(k * depth_m, 10.0)));
}

// The share of its height that a wave loses to viscosity, per second.
float dispersion_damping(float k) {
    const float VISCOSITY = 1e-6; // m²/s
    return 2.0 * VISCOSITY * k * k;
}
