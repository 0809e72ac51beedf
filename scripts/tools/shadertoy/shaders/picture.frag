// Stand-ins for the stock photographs. The surfaces tile.
#include "stand_in.glsl"
out vec4 color;

// Between the two tones, with a little variety of hue.
vec4 tone(float share, vec4 noise) {
    return vec4(mix(u_dark, u_light, clamp(share, 0.0, 1.0)) * (0.88 + 0.24 * noise.gba), 1.0);
}

vec4 cells(vec2 uv, vec4 noise) {
    const float COUNT = 14.0;
    vec2 p = uv * COUNT;
    float nearest = 9.0, second = 9.0, shade = 0.0;
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(p) + vec2(i % 3 - 1, i / 3 - 1);
        vec4 random = tiled(cell, vec2(COUNT), 9);
        float gap = distance(p, cell + 0.1 + 0.8 * random.xy);
        second = min(second, max(gap, nearest));
        if (gap < nearest) shade = random.z;
        nearest = min(nearest, gap);
    }
    return tone(sqrt(second - nearest) * (0.6 + 0.4 * shade) + 0.4 * (noise.r - 0.5), noise);
}

vec4 tiles(vec2 uv, vec4 noise) {
    const vec2 COUNT = vec2(4.0, 8.0);
    vec2 p = uv * COUNT;
    p.x += 0.5 * floor(p.y);
    vec2 edge = (0.5 - abs(fract(p) - 0.5)) / COUNT;
    float face = smoothstep(0.002, 0.012, min(edge.x, edge.y) + 0.01 * (noise.g - 0.5));
    return tone(face * (0.15 + 0.35 * tiled(floor(p), COUNT, 9).r + 0.6 * noise.r), noise);
}

vec4 wood(vec2 uv, vec4 noise) {
    vec4 grain = clouds(uv, vec2(2.0, 16.0), 6);
    float rings = sin(6.2832 * (20.0 * uv.y + 2.0 * grain.g));
    return tone(0.12 * rings + 0.8 * grain.r + 0.2 * noise.r, vec4(0.5));
}

vec4 stars(vec2 uv, vec4 noise) {
    const float COUNT = 48.0;
    vec4 random = tiled(floor(uv * COUNT), vec2(COUNT), 9);
    vec2 offset = fract(uv * COUNT) - 0.25 - 0.5 * random.xy;
    float star = 1.5 * random.z * random.z * random.w * exp(-60.0 * dot(offset, offset));
    return vec4(vec3(0.16, 0.17, 0.26) * noise.r * (0.5 + noise.gba) + star, 1.0);
}

// A street, for the shaders that filter a photograph: edges, colours, and a top and a bottom.
vec4 town(vec2 uv, vec4 noise) {
    vec3 sky =
        mix(vec3(0.45, 0.62, 0.88), vec3(0.95), smoothstep(0.3, 0.9, noise.r + 0.6 - 0.7 * uv.y));
    vec4 house = white(ivec3(6.0 * uv.x, 0, 9));
    float roof = 0.55 + 0.25 * house.a;
    vec3 wall = mix(vec3(0.5, 0.25, 0.18), vec3(0.85, 0.78, 0.62), house.r) *
                (0.7 + 0.3 * house.g + 0.2 * noise.r);
    vec2 pane = abs(fract(uv * vec2(18.0, 12.0)) - 0.5);
    if (max(pane.x, pane.y) < 0.27 && uv.y < roof - 0.04) wall = 0.3 * sky * (0.3 + noise.g);
    vec3 street = vec3(uv.y > 0.21 ? 0.5 : 0.22) * (0.7 + 0.6 * noise.b);
    if (abs(uv.y - 0.07) < 0.006 && fract(5.0 * uv.x) < 0.6) street = vec3(0.9);
    vec3 picture = uv.y < 0.25 ? street : uv.y < roof ? wall : sky;
    if (distance(uv, vec2(0.2, 0.42)) < 0.06 + 0.12 * noise.g)
        picture = vec3(0.2, 0.5, 0.12) * (0.2 + noise.a);
    else if (abs(uv.x - 0.2) < 0.01 && abs(uv.y - 0.3) < 0.08)
        picture = vec3(0.2, 0.13, 0.08);
    vec2 bus = abs(uv - vec2(0.66, 0.25));
    if (length(max(bus - vec2(0.16, 0.08), 0.0)) < 0.02) {
        bool window = abs(uv.y - 0.29) < 0.03 && bus.x < 0.16 && fract(16.0 * uv.x) < 0.8;
        picture = window ? 0.4 * sky : vec3(0.8, 0.1, 0.08);
    }
    if (distance(vec2(bus.x, uv.y), vec2(0.11, 0.15)) < 0.03) picture = vec3(0.04);
    return vec4(picture, 1.0);
}

// Six frames of a hopping ball, 40 pixels apart, on a clear ground.
vec4 sprite(vec2 uv) {
    vec2 pixel = uv * u_resolution;
    float frame = floor(pixel.x / 40.0);
    vec2 offset = pixel - vec2(40.0 * frame + 20.0, 16.0 + 3.0 * sin(1.0472 * frame));
    if (frame > 5.0 || length(offset) > 12.0) return vec4(0.0);
    bool dark =
        length(offset) > 10.5 || distance(vec2(abs(offset.x - 2.0), offset.y), vec2(3.0)) < 1.6;
    return vec4(dark ? vec3(0.1) : vec3(1.0, 0.6, 0.8), 1.0);
}

void main() {
    vec2 uv = picture_uv();
    vec4 noise = clouds(uv, vec2(8.0), 6);
#if defined(LOOK_CELLS)
    color = cells(uv, noise);
#elif defined(LOOK_TILES)
    color = tiles(uv, noise);
#elif defined(LOOK_WOOD)
    color = wood(uv, noise);
#elif defined(LOOK_STARS)
    color = stars(uv, noise);
#elif defined(LOOK_TOWN)
    color = town(uv, noise);
#elif defined(LOOK_SPRITE)
    color = sprite(uv);
#else
    color = tone(noise.r, noise);
#endif
}
