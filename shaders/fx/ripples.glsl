// Rings on water, by world x and z. Its uniforms come from `fx.ripples`. Add the slopes of both
// kinds, then make one normal with `ripples_normal`.

uniform sampler2D u_ripples_tile;
uniform float u_ripples_texels; // in the tile
uniform float u_ripples_gain;
uniform sampler2D u_ripples_table;
uniform float u_ripples_reach;
uniform float u_ripples_columns;
uniform vec4 u_ripples_rings[16]; // x, z, the table's v, amplitude
uniform int u_ripples_count;

// A small constant here, such as 4, unrolls the loop over impacts, which a software renderer needs.
#ifndef RIPPLES_LIMIT
#define RIPPLES_LIMIT u_ripples_count
#endif

#ifndef RIPPLES_TAPS
#define RIPPLES_TAPS 2
#endif

// Water is seen at a slant, where a pixel is a long strip of it. The taps run along that strip; a
// software renderer's own anisotropic filter would take seconds near the horizon.
// `footprint` holds the squares of the pixel's width and length, in texels.
vec3 ripples_tile(vec2 uv, vec2 along, vec2 footprint, int taps) {
    float level = 0.5 * log2(max(footprint.x, footprint.y / float((taps + 2) * (taps + 2))));
    vec4 texel = vec4(0.0);
    for (int i = 0; i < taps; i++) {
        vec2 offset = along * ((float(i) + 0.5) / float(taps) - 0.5);
        texel += textureLod(u_ripples_tile, taps == 1 ? uv : uv + offset, level) / float(taps);
    }
    texel -= dot(texel.xyw, vec3(1.0 / 3.0)) - vec4(0.0, 0.0, 128.0 / 255.0, 0.0);
    vec2 slope = texel.xy / 1.5;
    return vec3(slope, max(0.0, texel.z * texel.z / 16.0 - dot(slope, slope)));
}

// The rain's rings; `across` and `along` are dFdx and dFdy of `xz`. xy is the slope along x and z.
// z is the variance of the slope that is too fine for this pixel: add it to the square of GGX's
// alpha. Define RIPPLES_ONE_LAYER and RIPPLES_TAPS as 1 to make it one fetch.
vec3 ripples_rain(vec2 xz, vec2 across, vec2 along) {
    vec2 footprint = vec2(dot(across, across), dot(along, along)) * u_ripples_texels;
    vec3 rings = ripples_tile(xz, along, footprint, RIPPLES_TAPS);
#ifndef RIPPLES_ONE_LAYER
    // A second, turned copy at another scale hides the repeat.
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    const float SCALE = 0.73;
    vec3 turned = ripples_tile(TURN * SCALE * xz + 0.37, vec2(0.0), SCALE * SCALE * footprint, 1);
    rings += vec3(turned.xy * TURN, turned.z);
#endif
    return rings * vec3(u_ripples_gain, u_ripples_gain, u_ripples_gain * u_ripples_gain);
}

// The rings of impacts, in either stage. xy is the slope along x and z, and z the height in metres.
vec3 ripples_impacts(vec2 xz) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < RIPPLES_LIMIT; i++) {
        vec4 ring = u_ripples_rings[i];
        vec2 offset = xz - ring.xy;
        if (i < u_ripples_count && dot(offset, offset) < u_ripples_reach * u_ripples_reach) {
            float radius = max(length(offset), 1e-6);
            float u =
                (radius / u_ripples_reach * (u_ripples_columns - 1.0) + 0.5) / u_ripples_columns;
            vec2 wave = ring.w * textureLod(u_ripples_table, vec2(u, ring.z), 0.0).rg;
            sum += vec3(wave.y * offset / radius, wave.x);
        }
    }
    return sum;
}

// The normal of a surface with a slope along x and z.
vec3 ripples_normal(vec2 slope) { return normalize(vec3(-slope.x, 1.0, -slope.y)); }
