// The lumpy front of fx.melt. fx/internal/melt_front.lua has the same sum, to tabulate volumes.

const int MELT_WAVES = 5;
const float MELT_LIP = 1.5; // roundings above the front, where the cap takes over from the walls

uniform vec4 u_melt_waves[MELT_WAVES]; // wave numbers along x and z, phase, amplitude
uniform float u_melt_height;
uniform float u_melt_rounding;
uniform float u_melt_unit; // the thing's size over that of the 0.2 m one that the looks describe

// The front's rise along x and z, and its height.
vec3 melt_front(vec2 xz) {
    vec3 front = vec3(0.0, 0.0, u_melt_height);
    for (int i = 0; i < MELT_WAVES; i++) {
        vec4 wave = u_melt_waves[i];
        float angle = dot(wave.xy, xz) + wave.z;
        front += wave.w * vec3(wave.xy * cos(angle), sin(angle));
    }
    return front;
}
