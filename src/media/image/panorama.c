#include "media/image/panorama.h"

#include <math.h>

// For each face, the directions of its middle, of its rows and of its columns (OpenGL 3.3, table
// 3.21).
static const float FACES[6][3][3] = {
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
};

// Bilinear; wraps around the horizon and stops at the poles.
static void sample(const Image *panorama, const float direction[3], float rgba[4]) {
    const float *d = direction, pi = (float)M_PI;
    float u = 0.5f + atan2f(d[0], -d[2]) / (2 * pi);
    float v = 0.5f - atan2f(d[1], sqrtf(d[0] * d[0] + d[2] * d[2])) / pi;
    float x = u * (float)panorama->width - 0.5f, y = v * (float)panorama->height - 0.5f;
    float left = floorf(x), top = floorf(y);
    for (int i = 0; i < 4; i++) rgba[i] = 0;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2, below = corner / 2, row = (int)top + below;
        row = row < 0 ? 0 : row < panorama->height ? row : panorama->height - 1;
        float texel[4];
        image_pixel(panorama, ((int)left + right + panorama->width) % panorama->width, row, texel);
        float weight = (right ? x - left : 1 - (x - left)) * (below ? y - top : 1 - (y - top));
        for (int i = 0; i < 4; i++) rgba[i] += weight * texel[i];
    }
}

bool panorama_face(const Image *panorama, int face, int side, Image *image, Error *err) {
    if (!image_create(image, side, side, panorama->type, err)) return false;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            float s = (float)(2 * x + 1) / (float)side - 1,
                  t = (float)(2 * y + 1) / (float)side - 1;
            float direction[3], rgba[4];
            for (int i = 0; i < 3; i++)
                direction[i] = FACES[face][0][i] + s * FACES[face][1][i] + t * FACES[face][2][i];
            sample(panorama, direction, rgba);
            image_set_pixel(image, x, y, rgba);
        }
    }
    return true;
}
