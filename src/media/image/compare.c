#include "media/image/compare.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

// A shifted edge changes 3 of the 9 pixels around one of its own, or 4 where it slants.
enum { MOST_EDGE_PIXELS = 4 };

// So that a tolerance of n / 255 allows n levels, whatever floats make of the two.
static const double ROUNDING = 1.0001;

typedef struct {
    const Image *actual, *expected;
    int channels;
    float tolerance;
    float *differences; // a pixel's largest, by row
    bool relative;
} Pair;

static float scale_at(const Pair *pair, float value) {
    return pair->relative ? fmaxf(fabsf(value), 1) : 1;
}

static float pixel_difference(const Pair *pair, int x, int y) {
    float a[4], b[4], largest = 0;
    image_pixel(pair->actual, x, y, a);
    image_pixel(pair->expected, x, y, b);
    for (int c = 0; c < pair->channels; c++) {
        float difference = a[c] == b[c] ? 0 : fabsf(a[c] - b[c]) / scale_at(pair, b[c]);
        largest = isnan(difference) ? INFINITY : fmaxf(largest, difference);
    }
    return largest;
}

static bool is_inside(const Image *image, int x, int y) {
    return x >= 0 && y >= 0 && x < image->width && y < image->height;
}

// Whether one image's pixel could be a blend of the pixels around that place in the other.
static bool blends_from(const Pair *pair, const Image *image, const Image *other, int x, int y) {
    float value[4], near[4];
    bool reached_below[4] = {0}, reached_above[4] = {0};
    image_pixel(image, x, y, value);
    for (int j = y - 1; j <= y + 1; j++)
        for (int i = x - 1; i <= x + 1; i++) {
            if (!is_inside(other, i, j)) continue;
            image_pixel(other, i, j, near);
            for (int c = 0; c < 4; c++) {
                float slack = pair->tolerance * scale_at(pair, value[c]);
                reached_below[c] |= near[c] <= value[c] + slack;
                reached_above[c] |= near[c] >= value[c] - slack;
            }
        }
    for (int c = 0; c < pair->channels; c++)
        if (!reached_below[c] || !reached_above[c]) return false;
    return true;
}

// Thinness alone would excuse a missing wire, and blending alone a weaker ripple.
static bool is_moved_edge(const Pair *pair, int x, int y) {
    int differing = 0;
    for (int j = y - 1; j <= y + 1; j++)
        for (int i = x - 1; i <= x + 1; i++)
            differing += is_inside(pair->actual, i, j) &&
                         pair->differences[(size_t)j * pair->actual->width + i] > pair->tolerance;
    return differing <= MOST_EDGE_PIXELS && blends_from(pair, pair->actual, pair->expected, x, y) &&
           blends_from(pair, pair->expected, pair->actual, x, y);
}

static uint8_t to_byte(float value) { return (uint8_t)lroundf(255 * fminf(fmaxf(value, 0), 1)); }

static void paint(const Pair *pair, Image *heat, int x, int y, float difference, bool outlier) {
    float color[4];
    image_pixel(pair->expected, x, y, color);
    float grey = 0.1f * (color[0] + color[1] + color[2]);
    float faint = difference > 0 ? 0.6f * fminf(difference / pair->tolerance, 1) : 0;
    uint8_t *pixel = (uint8_t *)heat->pixels + y * image_row_size(heat) + 4 * (size_t)x;
    pixel[0] = to_byte(outlier ? 1 : grey);
    pixel[1] = to_byte(outlier ? 2 * difference : grey + faint / 3);
    pixel[2] = to_byte(outlier ? 0 : grey + faint);
    pixel[3] = 255;
}

bool compare_images(const Image *actual, const Image *expected, CompareOptions options,
                    Comparison *result, Image *heat, Error *err) {
    int width = actual->width, height = actual->height;
    Pair pair = {actual,
                 expected,
                 options.alpha ? 4 : 3,
                 (float)(options.tolerance * ROUNDING),
                 calloc((size_t)width * height, sizeof(float)),
                 options.relative};
    if (!pair.differences) return error_set(err, "out of memory comparing pictures");
    if (heat && !image_create(heat, width, height, PIXEL_U8, err)) {
        free(pair.differences);
        return false;
    }
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            pair.differences[(size_t)y * width + x] = pixel_difference(&pair, x, y);

    *result = (Comparison){0};
    float worst = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            float difference = pair.differences[(size_t)y * width + x];
            bool outlier =
                difference > pair.tolerance && (options.strict || !is_moved_edge(&pair, x, y));
            result->largest = fmax(result->largest, difference);
            result->outliers += outlier;
            if (outlier && difference > worst) {
                worst = difference;
                result->worst_x = x;
                result->worst_y = y;
            }
            if (heat) paint(&pair, heat, x, y, difference, outlier);
        }
    free(pair.differences);
    return true;
}

float compare_excess(const Image *image, int first, int last) {
    if (image->type != PIXEL_F32) return 0;
    float excess = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const float *pixel = (const float *)image->pixels + 4 * i;
        for (int c = first; c <= last; c++) excess = fmaxf(excess, fmaxf(-pixel[c], pixel[c] - 1));
    }
    return excess;
}

size_t compare_count_non_finite(const Image *image, int *x, int *y) {
    if (image->type != PIXEL_F32) return 0;
    size_t count = 0, pixel_count = (size_t)image->width * image->height;
    for (size_t i = 0; i < pixel_count; i++) {
        const float *p = (const float *)image->pixels + 4 * i;
        if (isfinite(p[0]) && isfinite(p[1]) && isfinite(p[2]) && isfinite(p[3])) continue;
        if (count++ > 0) continue;
        *x = (int)(i % image->width);
        *y = (int)(i / image->width);
    }
    return count;
}
