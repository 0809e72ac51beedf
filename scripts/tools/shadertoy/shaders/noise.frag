// Stand-ins for the noise textures and volumes, and the Bayer matrix.
#include "stand_in.glsl"
out vec4 color;

void main() {
    // From the top left, as in a file.
    vec2 pixel = floor(vec2(picture_uv().x, 1.0 - picture_uv().y) * u_resolution);
#if defined(LOOK_BAYER)
    ivec2 p = ivec2(pixel);
    int rank = 0;
    for (int bit = 0; bit < 3; bit++)
        rank = rank << 2 | ((p.x ^ p.y) >> bit & 1) << 1 | p.y >> bit & 1;
    color = vec4(float(rank) / 64.0);
#elif defined(LOOK_BLUE_NOISE)
    // A value's rank among its neighbours is still evenly spread, but has lost its low frequencies.
    vec4 centre = tiled(pixel, u_resolution, 0);
    vec4 rank = tiled(pixel, u_resolution, 1);
    for (int i = 0; i < 9; i++) {
        vec4 other = tiled(pixel + vec2(i % 3 - 1, i / 3 - 1), u_resolution, 0);
        rank += vec4(lessThan(other, centre));
    }
    color = rank / 9.0;
#else
    color = tiled(pixel, u_resolution, u_layer);
    // Green and alpha repeat red and blue 37 across and 17 down, which many shaders rely on to get
    // two slices of 3D noise from one lookup.
    if (u_resolution.x == 256.0) color.ga = tiled(pixel - vec2(37, 17), u_resolution, 0).rb;
#endif
}
