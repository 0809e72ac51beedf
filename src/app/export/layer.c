#include "app/export/layer.h"

#include "base/suggest.h"
#include "media/image/exr.h"

#include <string.h>

static size_t float_count(const Image *image) {
    return 4 * (size_t)image->width * (size_t)image->height;
}

void layer_begin_sample(const Layer *layer) {
    if (!layer->pass) return;
    profile_begin(false);
    profile_keep_targets(true);
}

// Metres along the view, from what a depth buffer holds. Without a camera, it stays as stored.
static float view_depth(const float projection[16], float stored) {
    if (projection[10] == 1 && projection[11] == 0 && projection[14] == 0) return stored;
    double z = 2.0 * stored - 1;
    return (float)((projection[14] - z * projection[15]) / (projection[10] - z * projection[11]));
}

static bool read_depth(const PassProfile *pass, Image *image, Error *err) {
    Texture *depth = profile_depth(pass);
    if (!depth) return error_set(err, "--depth: the pass '%s' has no depth buffer", pass->name);
    if (!texture_read(depth, pass->layer, pass->mip, image, err)) return false;
    float *pixels = image->pixels;
    for (size_t i = 0; i < float_count(image); i += 4) {
        pixels[i] = pixels[i + 1] = pixels[i + 2] = view_depth(pass->projection, pixels[i]);
        pixels[i + 3] = 1;
    }
    return true;
}

static bool read_pass(Layer *layer, const Profile *profile, Error *err) {
    const char *names[PROFILE_PASSES + 1] = {0};
    for (size_t i = 0; i < profile->count; i++) {
        const PassProfile *pass = &profile->passes[i];
        names[i] = pass->name;
        if (strncmp(pass->name, layer->pass, sizeof pass->name - 1) != 0) continue;
        image_free(&layer->latest);
        layer->of_update = pass->place.stage == STAGE_UPDATE;
        return layer->depth
                   ? read_depth(pass, &layer->latest, err)
                   : texture_read(pass->targets[0], pass->layer, pass->mip, &layer->latest, err);
    }
    return layer->of_update ||
           error_set(err, "--pass: no pass named '%s' drew in this frame or its update (%s)",
                     layer->pass,
                     profile->count ? suggest_hint(layer->pass, names).text : "there was none");
}

static bool read_frame(Layer *layer, Texture *picture, Error *err) {
    image_free(&layer->latest);
    if (!texture_read(picture, 0, 0, &layer->latest, err) ||
        !image_decode_srgb(&layer->latest, err))
        return false;
    float *pixels = layer->latest.pixels;
    for (size_t i = 0; i < float_count(&layer->latest); i += 4) {
        if (!layer->alpha) pixels[i + 3] = 1;
        for (size_t c = 0; c < 3; c++) pixels[i + c] *= pixels[i + 3];
    }
    return true;
}

static bool add_latest(Layer *layer, Error *err) {
    const Image *latest = &layer->latest;
    Image *sum = &layer->sum;
    if (!layer->samples) {
        image_free(sum);
        if (!image_create(sum, latest->width, latest->height, PIXEL_F32, err)) return false;
        memset(sum->pixels, 0, float_count(sum) * sizeof(float));
    }
    if (sum->width != latest->width || sum->height != latest->height)
        return error_set(err, "--pass: its target changed size between the samples of a frame");
    float *total = sum->pixels;
    for (int y = 0; y < sum->height; y++) {
        for (int x = 0; x < sum->width; x++) {
            float rgba[4];
            image_pixel(latest, x, y, rgba);
            for (int c = 0; c < 4; c++) *total++ += rgba[c];
        }
    }
    layer->samples++;
    return true;
}

bool layer_end_sample(Layer *layer, Texture *picture, Error *err) {
    if (!layer->pass) return picture && read_frame(layer, picture, err) && add_latest(layer, err);
    profile_keep_targets(false);
    const Profile *profile = profile_end();
    bool added = picture && read_pass(layer, profile, err) && add_latest(layer, err);
    profile_forget();
    return added;
}

bool layer_save(Layer *layer, const char *path, Error *err) {
    float *pixels = layer->sum.pixels;
    for (size_t i = 0; i < float_count(&layer->sum); i++) pixels[i] /= (float)layer->samples;
    layer->samples = 0;
    return exr_save(&layer->sum, path, err);
}

void layer_free(Layer *layer) {
    image_free(&layer->latest);
    image_free(&layer->sum);
}
