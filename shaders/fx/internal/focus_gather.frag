// Gathers the light that the lens spreads onto each pixel. Alpha is the share that blurred things
// in front of it cover.
#ifndef TAPS
#define TAPS 48
#endif

uniform sampler2D u_halved, u_radii, u_tiles;
uniform vec2 u_aperture[TAPS]; // points spread evenly over it, from its middle outwards
in vec2 v_uv;
out vec4 color;

// The taps stand this far apart in a disc of radius 1.
const float SPACING = sqrt(3.14159 / float(TAPS));

float reach_of(int tap) { return sqrt((float(tap) + 0.5) / float(TAPS)); }
float level_for(float radius) { return log2(max(0.8 * radius * SPACING, 1.0)); }

// A colour, and the radius of its blur.
vec4 tap_at(vec2 uv, float level) {
    vec4 light = textureLod(u_halved, uv, level);
    vec2 radius = textureLod(u_radii, uv, level).xy;
    return vec4(light.rgb / light.a, radius.x / radius.y);
}

// 1 for a tap that lies before the focus, and is clearly more blurred there than the pixel.
float in_front(float tap_radius, float own_radius) {
    return clamp(-tap_radius - 1.2 * max(-own_radius, 0.0) - 0.75, 0.0, 1.0);
}

// What lies at the pixel's own distance, or shows from behind it.
vec3 own_layer(vec4 middle, vec2 texel, float covered) {
    float radius = abs(middle.a), level = level_for(radius);
    // Unless it is covered, a sharp pixel is taken from the full image. Then only its blurred
    // neighbours read this, and they must not get its colour.
    if (radius < 0.3) return mix(tap_at(v_uv, 1.5).rgb, middle.rgb, min(4.0 * covered, 1.0));
    vec4 sum = vec4(middle.rgb, 1.0) * 1e-4;
    for (int i = 0; i < TAPS; i++) {
        vec4 tap = tap_at(v_uv + u_aperture[i] * middle.a * texel, level);
        // What is sharper spreads less far, and so more densely.
        float spread = tap.a > middle.a ? radius : min(abs(tap.a), radius);
        float weight = clamp(spread - reach_of(i) * radius + 0.5, 0.0, 1.0);
        weight *= min(radius * radius / max(spread * spread, 1.0), 2.0);
        sum += vec4(tap.rgb, 1.0) * (weight * (1.0 - in_front(tap.a, middle.a)));
    }
    return sum.rgb / sum.a;
}

float widest_nearby() {
    ivec2 size = textureSize(u_tiles, 0), tile = ivec2(v_uv * vec2(size));
    float widest = 0.0;
    ivec2 image = textureSize(u_halved, 0);
    ivec2 reach = ivec2((image.y + image.x - 1) / image.x, 1); // an upright image has narrow tiles
    ivec2 from = max(tile - reach, 0), to = min(tile + reach + 1, size);
    for (int y = from.y; y < to.y; y++)
        for (int x = from.x; x < to.x; x++)
            widest = max(widest, texelFetch(u_tiles, ivec2(x, y), 0).r);
    return widest;
}

// What lies in front and is more blurred, premultiplied.
vec4 front_layer(float own_radius, vec2 texel) {
    float radius = widest_nearby(), level = level_for(radius);
    vec4 sum = vec4(0.0);
    if (radius < max(-own_radius, 0.0) + 0.75) return sum;
    for (int i = 0; i < TAPS; i++) {
        vec2 uv = v_uv - u_aperture[i] * radius * texel;
        vec4 tap = tap_at(uv, level);
        float spread = -tap.a;
        float weight = clamp(spread - reach_of(i) * radius + 0.5, 0.0, 1.0);
        // The stored weight is the share of the tap that is blurred at all.
        weight *= in_front(tap.a, own_radius) * textureLod(u_halved, uv, level).a;
        sum += vec4(tap.rgb, 1.0) * (weight / max(spread * spread, 1.0));
    }
    sum *= radius * radius / float(TAPS);
    return sum / max(sum.a, 1.0);
}

void main() {
    vec2 texel = 1.0 / vec2(textureSize(u_halved, 0));
    vec4 middle = tap_at(v_uv, 0.0);
    vec4 front = front_layer(middle.a, texel);
    color = vec4(own_layer(middle, texel, front.a) * (1.0 - front.a) + front.rgb, front.a);
}
