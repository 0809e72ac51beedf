// A splash from the side: a crown that flares and collapses, and droplets that arc away from it.
#ifndef RAIN_DROPLETS
#define RAIN_DROPLETS 6
#endif

flat in vec4 v_color;
flat in vec4 v_splash;
noperspective in vec4 v_shape; // x from -1 to 1; y from 0, on the ground, to 2
out vec4 color;

void main() {
    float age = v_splash.x;
    float pixel = v_splash.y;
    vec2 at = v_shape.xy;

    float height = 1.7 * age * (1.0 - age) + 1e-3;
    float radius = 0.3 * sqrt(age) + 0.3 * at.y;
    float across = abs(at.x) / max(radius, pixel);
    float rim = height * (0.8 + 0.2 * sin(14.0 * at.x / radius + 40.0 * v_splash.w));
    float crown = clamp((radius - abs(at.x)) / pixel + 0.5, 0.0, 1.0);
    crown *= clamp((rim - at.y) / pixel + 0.5, 0.0, 1.0) * min(height / pixel, 1.0);
    // A thin wall shows most where it is seen edge on.
    float cover = crown * (0.3 + 0.9 * min(across * across * across, 1.0)) * (1.0 - age * age);

    const float DROPLET = 0.028;
    float blur = max(DROPLET, pixel);
    for (int i = 0; i < RAIN_DROPLETS; i++) {
        vec2 dice = fract(v_splash.zw * 37.0 + float(i) * vec2(0.618, 0.379));
        vec2 velocity = vec2(1.8 * dice.x - 0.9, 1.0 + 1.6 * dice.y);
        vec2 offset = at - velocity * age + vec2(0.0, 1.1 * age * age);
        offset.y *= 0.5; // drawn out by its speed
        float disc = max(1.0 - length(offset) / (1.3 * blur), 0.0);
        cover += 2.0 * disc * DROPLET * DROPLET / (blur * blur) * (1.0 - age * age);
    }
    color = v_color * min(cover, 1.0);
}
