#include "media/image/bump.h"

#include <math.h>

enum { SAMPLES = 32 }; // along each side

bool bump_holds_normals(const Image *image) {
    float mean[3] = {0};
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        float pixel[4];
        image_pixel(image, i % SAMPLES * image->width / SAMPLES,
                    i / SAMPLES * image->height / SAMPLES, pixel);
        for (int j = 0; j < 3; j++) mean[j] += pixel[j] / (SAMPLES * SAMPLES);
    }
    // Loose, since a baked map is black between its islands, and its normals may all lean one way.
    return mean[2] > 1.15f * (mean[0] + mean[1]) / 2 && mean[2] > fminf(mean[0], mean[1]) + 0.05f;
}
