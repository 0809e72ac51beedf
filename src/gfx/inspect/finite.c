#include "gfx/inspect/finite.h"

#include "gfx/texture/storage.h"
#include "media/image/compare.h"

static struct {
    bool on, found;
    uint64_t since; // a content id
    Error fault;
} watch;

static bool check_level(Storage *storage, int layer, int mip, Error *err) {
    Image image;
    if (!storage_read(storage, layer, mip, &image, err)) return false;
    int x, y;
    size_t count = compare_count_non_finite(&image, &x, &y);
    if (count)
        error_set(err,
                  "the %dx%d %s target holds NaN or infinity in %zu pixels, the first at (%d, %d)",
                  image.width, image.height, FORMAT_NAMES[storage->desc.format], count, x, y);
    image_free(&image);
    return !count;
}

static void check(Storage *storage) {
    if (watch.found || !storage->drawn_by || storage->blank ||
        storage->finite_id == storage->content_id)
        return;
    int mips = storage->own_mips ? texture_mip_count(&storage->desc) : 1;
    for (int mip = 0; mip < mips; mip++) {
        for (int layer = 0; layer < texture_layer_count(&storage->desc, mip); layer++) {
            if (check_level(storage, layer, mip, &watch.fault)) continue;
            watch.found = true;
            blame_prefix(storage->drawn_by, &watch.fault);
            return;
        }
    }
    storage->finite_id = storage->content_id;
}

void finite_begin(void) {
    gl_take_over();
    watch.on = true;
    watch.found = false;
    watch.since = storage_latest_content_id();
}

void finite_before_sampling(Storage *storage) {
    if (watch.on) check(storage);
}

bool finite_end(Error *err) {
    gl_take_over();
    for (Storage *storage = storage_first(); storage; storage = storage->next)
        if (storage->content_id > watch.since) check(storage);
    watch.on = false;
    if (watch.found) *err = watch.fault;
    return !watch.found;
}
