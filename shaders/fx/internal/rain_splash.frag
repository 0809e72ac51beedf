// A splash from the side: a crown that flares and collapses, and droplets that arc away from it.
#include "fx/internal/screen_linear.glsl"

#ifndef RAIN_DROPLETS
#define RAIN_DROPLETS 6
#endif

flat in vec4 v_color;
flat in vec3 v_splash;
flat in vec2 v_droplets[RAIN_DROPLETS];
SCREEN_LINEAR in vec4 v_shape; // x from -1 to 1; y from 0, on the ground, to 2
out vec4 color;

void main() {
    float age = v_splash.x;
    float pixel = v_splash.y;
    vec2 at = SCREEN_LINEAR_READ(v_shape.xy);

    float height = 1.7 * age * (1.0 - age) + 1e-3;
    float radius = 0.3 * sqrt(age) + 0.3 * at.y;
    float across = abs(at.x) / max(radius, pixel);
    float rim = height * (0.8 + 0.2 * sin(14.0 * at.x / radius + 40.0 * v_splash.z));
    float crown = clamp((radius - abs(at.x)) / pixel + 0.5, 0.0, 1.0);
    crown *= clamp((rim - at.y) / pixel + 0.5, 0.0, 1.0) * min(height / pixel, 1.0);
    // A thin wall shows most where it is seen edge on.
    float cover = crown * (0.3 + 0.9 * min(across * across * across, 1.0)) * (1.0 - age * age);

    const float DROPLET = 0.028;
    float sharpness = 1.0 / max(DROPLET, pixel), discs = 0.0;
    for (int i = 0; i < RAIN_DROPLETS; i++) {
        vec2 offset = (at - v_droplets[i]) * vec2(1.0, 0.5); // drawn out by its speed
        discs += clamp(1.0 - length(offset) * (sharpness / 1.3), 0.0, 1.0);
    }
    cover += 2.0 * DROPLET * DROPLET * discs * sharpness * sharpness * (1.0 - age * age);
    color = v_color * min(cover, 1.0);
}
