// The light of a black body at 620, 545 and 460 nm, by Wien's law: 1 in red at 1500 K.
vec3 glow(float kelvin) {
    const vec3 MICRONS = vec3(0.62, 0.545, 0.46);
    const float C2 = 14388.0; // the second radiation constant, in micrometre kelvins
    return pow(MICRONS.r / MICRONS, vec3(5.0)) *
           exp(C2 / (MICRONS.r * 1500.0) - C2 / (MICRONS * kelvin));
}
