#include "media/image/webp.h"

#include <webp/decode.h>

bool webp_decode(Image *image, const void *bytes, size_t size, Error *err) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) return error_set(err, "libwebp is of another version");
    VP8StatusCode status = WebPGetFeatures(bytes, size, &config.input);
    if (status == VP8_STATUS_OK) {
        if (config.input.has_animation)
            return error_set(err, "it is an animated WebP; rainbox reads still ones");
        if (!image_check_size(config.input.width, config.input.height, err) ||
            !image_create(image, config.input.width, config.input.height, PIXEL_U8, err))
            return false;
        config.output.colorspace = MODE_RGBA;
        config.output.is_external_memory = 1;
        size_t row = image_row_size(image);
        config.output.u.RGBA =
            (WebPRGBABuffer){image->pixels, (int)row, row * (size_t)image->height};
        status = WebPDecode(bytes, size, &config);
    }
    if (status == VP8_STATUS_NOT_ENOUGH_DATA) return error_set(err, "the WebP file is cut short");
    return status == VP8_STATUS_OK || error_set(err, "it is a damaged WebP picture");
}
