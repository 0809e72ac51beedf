#include "test/snapshot.h"

#include "base/memory.h"
#include "media/image/exr.h"
#include "media/image/png.h"
#include "os/disk.h"
#include "os/output.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const SNAPSHOT_OUTCOME_NAMES[] = {"matched", "partial", "updated",
                                              "missing", "resized", "different"};

// docs/testing.md gives the evidence for these.
const SnapshotOptions SNAPSHOT_DEFAULTS = {.tolerance = 0.02, .outliers = 0.001};

enum { LONGEST_NAME = 200 };

// Marks a PNG of floats that lost none to clamping. In one without it, a 1 may have been 500.
static const char *const UNCLAMPED = "rainbox snapshot 2: floats, all within 0 to 1";

// What a snapshot's files hold.
typedef struct {
    Image image;
    bool is_whole; // none of its values was clamped
    PngComment comment;
} Stored;

Path snapshot_folder(const char *test_path) {
    Path stem = path_stem(test_path);
    return path_join(path_join(path_folder(test_path).text, "snapshots").text, stem.text);
}

CompareOptions snapshot_compare_options(SnapshotOptions options) {
    return (CompareOptions){options.tolerance, options.alpha, .strict = options.outliers == 0};
}

static bool check_name(const char *name, Error *err) {
    bool plain = name[0] && name[0] != '.' && strlen(name) <= LONGEST_NAME;
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        plain = plain && *c >= ' ' && *c != '/' && *c != '\\';
    if (!plain)
        return error_set(err,
                         "a snapshot's name must be a plain file name, with no folder and no "
                         "leading dot, got '%s'",
                         name);
    if (path_has_extension(name, ".actual") || path_has_extension(name, ".diff"))
        return error_set(err, "names ending in '%s' are kept for failures", path_extension(name));
    return true;
}

static Path file_path(const SnapshotDesc *desc, const char *ending) {
    char name[LONGEST_NAME + 16];
    snprintf(name, sizeof name, "%s%s", desc->name, ending);
    return path_join(snapshot_folder(desc->test_path).text, name);
}

// A link among a stranger's snapshots would let their test write outside its folder.
static bool may_write(const SnapshotDesc *desc, const Path *file, Error *err) {
    Path place = *file;
    for (int level = 0; level < 3 && !desc->trust; level++) {
        if (disk_is_link(place.text))
            return error_set(err,
                             "will not write a snapshot through the link '%s'; --trust allows it",
                             place.text);
        place = path_folder(place.text);
    }
    return true;
}

static float excess_of(const SnapshotDesc *desc, const Image *picture) {
    return compare_excess(picture, 0, desc->options.alpha ? 3 : 2);
}

static bool save(const SnapshotDesc *desc, const Image *image, const Path *file, Error *err) {
    bool unclamped = image->type == PIXEL_F32 && excess_of(desc, image) == 0;
    PngOptions options = {.alpha = desc->options.alpha, .comment = unclamped ? UNCLAMPED : NULL};
    PngComment layout = desc->motion ? motion_comment(desc->motion) : (PngComment){""};
    if (desc->motion) options.comment = layout.text;
    return may_write(desc, file, err) && output_make_folder(path_folder(file->text).text, err) &&
           png_save(image, options, file->text, err);
}

static void remove_leftover(const SnapshotDesc *desc, const char *ending) {
    Path file = file_path(desc, ending);
    Error ignored;
    if (may_write(desc, &file, &ignored)) disk_remove(file.text);
}

// For settling tolerances across drivers.
static void print_margin(const SnapshotDesc *desc, const Image *actual, const Image *expected,
                         const Snapshot *snapshot) {
    static const int levels[] = {1, 2, 3, 5, 8, 12, 20};
    printf("margin %s: %zu outliers, %zu allowed; largest difference %.0f/255; by tolerance:",
           snapshot->expected.text, snapshot->comparison.outliers, snapshot->allowed,
           snapshot->comparison.largest * 255);
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        CompareOptions options = {levels[i] / 255.0, desc->options.alpha, .relative = true};
        Comparison comparison;
        Error ignored;
        if (compare_images(actual, expected, options, &comparison, NULL, &ignored))
            printf(" %d/255 %.3f%%", levels[i],
                   100.0 * comparison.outliers / actual->width / actual->height);
    }
    putchar('\n');
}

// The pictures of a failure are clamped, so they may well look alike.
static void name_worst_values(const Image *actual, const Image *expected, Snapshot *snapshot) {
    float a[4], e[4];
    image_pixel(actual, snapshot->comparison.worst_x, snapshot->comparison.worst_y, a);
    image_pixel(expected, snapshot->comparison.worst_x, snapshot->comparison.worst_y, e);
    Error before = snapshot->message;
    error_set(&snapshot->message, "%s, where (%g, %g, %g, %g) became (%g, %g, %g, %g)",
              before.message, e[0], e[1], e[2], e[3], a[0], a[1], a[2], a[3]);
}

static bool judge(const SnapshotDesc *desc, const Image *actual, const Image *expected,
                  Snapshot *snapshot, Image *heat, Error *err) {
    if (actual->width != expected->width || actual->height != expected->height) {
        snapshot->outcome = SNAPSHOT_RESIZED;
        error_set(&snapshot->message, "snapshot '%s' differs in size: expected %dx%d, got %dx%d",
                  desc->name, expected->width, expected->height, actual->width, actual->height);
        return true;
    }
    Comparison *found = &snapshot->comparison;
    CompareOptions options = snapshot_compare_options(desc->options);
    options.relative = true;
    if (!compare_images(actual, expected, options, found, heat, err)) return false;
    double pixels = (double)actual->width * actual->height;
    snapshot->allowed = (size_t)(desc->options.outliers * pixels);
    if (getenv("RAINBOX_SNAPSHOT_MARGINS")) print_margin(desc, actual, expected, snapshot);
    snapshot->outcome = found->outliers > snapshot->allowed ? SNAPSHOT_DIFFERENT : SNAPSHOT_MATCHED;
    if (snapshot->outcome == SNAPSHOT_DIFFERENT)
        error_set(&snapshot->message,
                  "snapshot '%s' differs: expected at most %zu pixels off by more than %g, got %zu "
                  "(%.2f%%), worst at (%d, %d)",
                  desc->name, snapshot->allowed, desc->options.tolerance, found->outliers,
                  100 * (double)found->outliers / pixels, found->worst_x, found->worst_y);
    if (snapshot->outcome == SNAPSHOT_DIFFERENT &&
        (actual->type == PIXEL_F32 || expected->type == PIXEL_F32))
        name_worst_values(actual, expected, snapshot);
    return true;
}

// What a PNG would keep of a deeper picture, which is what its snapshot can be held to.
static bool as_saved(const Image *picture, Image *saved, Error *err) {
    Buffer png = {0};
    bool ok = png_encode(picture, (PngOptions){.alpha = true}, &png, err) &&
              image_decode(saved, png.data, png.size, "the picture", err);
    buffer_free(&png);
    return ok;
}

static bool load_png(Stored *stored, const char *path, Error *err) {
    Buffer png = {0};
    bool loaded = file_read(path, INT_MAX, &png, err) &&
                  image_decode(&stored->image, png.data, png.size, path, err);
    stored->comment = png_comment(&png);
    stored->is_whole = strcmp(stored->comment.text, UNCLAMPED) == 0;
    buffer_free(&png);
    return loaded;
}

// Leaves `stored` empty, and says why in the snapshot's message, if --update would mend it.
static bool load(const SnapshotDesc *desc, Stored *stored, Snapshot *snapshot, Error *err) {
    Path floats = file_path(desc, ".exr"), found;
    Error ignored;
    // The view notes both names, there or not, for --watch.
    disk_view_find(desc->files, ".", floats.text, &found, &ignored);
    bool has_floats = file_exists(floats.text);
    const char *path = has_floats ? floats.text : snapshot->expected.text;
    bool readable = disk_view_find(desc->files, ".", path, &found, err);
    if (!file_exists(path)) {
        error_set(&snapshot->message, "snapshot '%s' is missing; --update saves it", desc->name);
        return true;
    }
    if (!readable) return false;
    if (has_floats)
        stored->is_whole = exr_load_saved(&stored->image, found.text, &snapshot->message);
    else
        load_png(stored, found.text, &snapshot->message);
    return true;
}

static bool judge_motion(const SnapshotDesc *desc, const Image *sheet, const Stored *stored,
                         Snapshot *snapshot, Image *heat, Error *err) {
    const Motion *motion = desc->motion;
    bool newer;
    Error why;
    if (!motion_fits(motion, stored->comment.text, &newer, &why)) {
        snapshot->outcome = SNAPSHOT_RESIZED;
        error_set(newer ? err : &snapshot->message, "snapshot '%s' %s", desc->name, why.message);
        return !newer;
    }
    if (sheet->width != stored->image.width || sheet->height != stored->image.height)
        return judge(desc, sheet, &stored->image, snapshot, heat, err);
    MotionVerdict *verdict = &snapshot->frames;
    snapshot->allowed = (size_t)(desc->options.outliers * motion->width * motion->height);
    if (!motion_compare(motion, sheet, &stored->image, snapshot_compare_options(desc->options),
                        snapshot->allowed, verdict, heat, err))
        return false;
    snapshot->outcome = verdict->bad_count ? SNAPSHOT_DIFFERENT : SNAPSHOT_MATCHED;
    Buffer bad = {0};
    motion_list_bad(motion, verdict, &bad);
    error_set(&snapshot->message,
              "snapshot '%s' differs in %d of %d frames: %s\n    worst is frame %d: expected at "
              "most %zu pixels off by more than %g, got %zu, around (%d, %d)",
              desc->name, verdict->bad_count, motion->frames, buffer_text(&bad),
              verdict->worst_frame + 1, snapshot->allowed, desc->options.tolerance,
              verdict->worst.outliers, verdict->worst.worst_x * motion->shrink,
              verdict->worst.worst_y * motion->shrink);
    buffer_free(&bad);
    return true;
}

static bool judge_stored(const SnapshotDesc *desc, const Image *picture, const Stored *stored,
                         Snapshot *snapshot, Image *heat, Error *err) {
    if (desc->motion) return judge_motion(desc, picture, stored, snapshot, heat, err);
    float excess = excess_of(desc, picture);
    if (picture->type == PIXEL_U8 || stored->image.type == PIXEL_F32 ||
        (stored->is_whole && excess > 0))
        return judge(desc, picture, &stored->image, snapshot, heat, err);
    Image rounded = {0};
    bool ok = as_saved(picture, &rounded, err) &&
              judge(desc, &rounded, &stored->image, snapshot, heat, err);
    image_free(&rounded);
    if (snapshot->outcome == SNAPSHOT_MATCHED && excess > desc->options.tolerance)
        snapshot->outcome = SNAPSHOT_PARTIAL;
    return ok;
}

// The pictures only explain a failure, so one that cannot be saved must not hide it.
static void save_evidence(const SnapshotDesc *desc, const Image *image, const char *ending,
                          Path *saved, Error *message) {
    Path file = file_path(desc, ending);
    Error err;
    if (save(desc, image, &file, &err)) {
        *saved = file;
        return;
    }
    error_prefix(&err, "%s\n", message->message);
    *message = err;
}

static bool update(const SnapshotDesc *desc, const Image *picture, const Path *png, Error *err) {
    if (!save(desc, picture, png, err)) return false;
    if (excess_of(desc, picture) == 0) {
        remove_leftover(desc, ".exr");
        return true;
    }
    Path floats = file_path(desc, ".exr");
    return may_write(desc, &floats, err) && exr_save(picture, floats.text, err);
}

static bool settle(const SnapshotDesc *desc, const Image *actual, const Image *heat,
                   Snapshot *snapshot, Error *err) {
    remove_leftover(desc, ".actual.png");
    remove_leftover(desc, ".diff.png");
    if (snapshot->outcome == SNAPSHOT_MATCHED) return true;
    if (desc->update) {
        snapshot->outcome = SNAPSHOT_UPDATED;
        return update(desc, actual, &snapshot->expected, err);
    }
    if (snapshot->outcome == SNAPSHOT_PARTIAL) return true;
    save_evidence(desc, actual, ".actual.png", &snapshot->actual, &snapshot->message);
    if (heat->pixels && snapshot->actual.text[0])
        save_evidence(desc, heat, ".diff.png", &snapshot->heat, &snapshot->message);
    return true;
}

bool snapshot_check(const SnapshotDesc *desc, const Image *picture, Snapshot *snapshot,
                    Error *err) {
    if (!check_name(desc->name, err)) return false;
    int x, y;
    if (compare_count_non_finite(picture, &x, &y) > 0)
        return error_set(err, "snapshot '%s' has a NaN or infinite pixel at (%d, %d)", desc->name,
                         x, y);
    *snapshot = (Snapshot){.outcome = SNAPSHOT_MISSING, .expected = file_path(desc, ".png")};
    Stored stored = {0};
    Image heat = {0};
    bool ok =
        load(desc, &stored, snapshot, err) &&
        (!stored.image.pixels || judge_stored(desc, picture, &stored, snapshot, &heat, err)) &&
        settle(desc, picture, &heat, snapshot, err);
    image_free(&heat);
    image_free(&stored.image);
    return ok;
}
