#include "media/image/image.h"

#include "base/limits.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const size_t PIXEL_SIZES[] = {[PIXEL_U8] = 4, [PIXEL_U16] = 8, [PIXEL_F32] = 16};

bool image_create(Image *image, int width, int height, PixelType type, Error *err) {
    *image = (Image){width, height, type, NULL};
    bool fits = width > 0 && height > 0 && image_row_size(image) <= SIZE_MAX / (size_t)height;
    if (fits) image->pixels = malloc(image_row_size(image) * (size_t)height);
    if (image->pixels) return true;
    *image = (Image){0};
    error_set(err, "out of memory for a picture of %dx%d", width, height);
    return false;
}

bool image_check_size(double width, double height, Error *err) {
    char what[64];
    snprintf(what, sizeof what, "a picture of %.0fx%.0f", width, height);
    return limit_check(LIMIT_IMAGE_SIDE, width > height ? width : height, what, err);
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

size_t image_row_size(const Image *image) {
    return (size_t)image->width * PIXEL_SIZES[image->type];
}

static size_t first_channel(const Image *image, int x, int y) {
    return 4 * ((size_t)y * (size_t)image->width + (size_t)x);
}

void image_pixel(const Image *image, int x, int y, float rgba[4]) {
    size_t at = first_channel(image, x, y);
    for (size_t i = 0; i < 4; i++) {
        switch (image->type) {
        case PIXEL_U8: rgba[i] = (float)((uint8_t *)image->pixels)[at + i] / UINT8_MAX; break;
        case PIXEL_U16: rgba[i] = (float)((uint16_t *)image->pixels)[at + i] / UINT16_MAX; break;
        case PIXEL_F32: rgba[i] = ((float *)image->pixels)[at + i]; break;
        }
    }
}

static unsigned quantize(float value, unsigned most) {
    if (!(value > 0)) return 0; // NaN too
    return value < 1 ? (unsigned)lrintf(value * (float)most) : most;
}

void image_set_pixel(Image *image, int x, int y, const float rgba[4]) {
    size_t at = first_channel(image, x, y);
    for (size_t i = 0; i < 4; i++) {
        switch (image->type) {
        case PIXEL_U8: ((uint8_t *)image->pixels)[at + i] = quantize(rgba[i], UINT8_MAX); break;
        case PIXEL_U16: ((uint16_t *)image->pixels)[at + i] = quantize(rgba[i], UINT16_MAX); break;
        case PIXEL_F32: ((float *)image->pixels)[at + i] = rgba[i]; break;
        }
    }
}

void image_flip(Image *image) {
    size_t row_size = image_row_size(image);
    for (size_t y = 0; y < (size_t)image->height / 2; y++) {
        char *top = (char *)image->pixels + y * row_size;
        char *bottom = (char *)image->pixels + ((size_t)image->height - 1 - y) * row_size;
        char held[4096];
        for (size_t at = 0; at < row_size; at += sizeof held) {
            size_t size = row_size - at < sizeof held ? row_size - at : sizeof held;
            memcpy(held, top + at, size);
            memcpy(top + at, bottom + at, size);
            memcpy(bottom + at, held, size);
        }
    }
}

bool image_decode_srgb(Image *image, Error *err) {
    Image linear;
    if (!image_create(&linear, image->width, image->height, PIXEL_F32, err)) return false;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            float c[4];
            image_pixel(image, x, y, c);
            for (int i = 0; i < 3; i++) // IEC 61966-2-1
                c[i] = c[i] <= 0.04045f ? c[i] / 12.92f : powf((c[i] + 0.055f) / 1.055f, 2.4f);
            image_set_pixel(&linear, x, y, c);
        }
    }
    image_free(image);
    *image = linear;
    return true;
}
