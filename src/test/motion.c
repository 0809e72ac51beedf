#include "test/motion.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION = 1 };
// Averaging this many pixels each way hides how a driver draws an edge. Excusing an edge that moved
// by one of ours would then hide a real move.
enum { SMOOTH_SHRINK = 4 };
enum { MOST_TIMED_RUNS = 24 }; // a longer list leaves out the times, so that it all fits a message

static const char HEADING[] = "rainbox motion ";

static int divide_up(int a, int b) { return (a + b - 1) / b; }

Motion motion_plan(int frames, int width, int height, int side) {
    int shrink = divide_up(width > height ? width : height, side);
    return (Motion){.frames = frames,
                    .columns = (int)ceil(sqrt(frames)),
                    .width = divide_up(width, shrink),
                    .height = divide_up(height, shrink),
                    .shrink = shrink};
}

bool motion_create_sheet(const Motion *motion, Image *sheet, Error *err) {
    int width = motion->columns * motion->width;
    int height = divide_up(motion->frames, motion->columns) * motion->height;
    if (!image_check_size(width, height, err) || !image_create(sheet, width, height, PIXEL_U8, err))
        return false;
    memset(sheet->pixels, 0, image_row_size(sheet) * (size_t)height);
    return true;
}

static int left_of(const Motion *motion, int frame) {
    return frame % motion->columns * motion->width;
}
static int top_of(const Motion *motion, int frame) {
    return frame / motion->columns * motion->height;
}

static uint8_t *pixel_at(const Image *image, int x, int y) {
    return (uint8_t *)image->pixels + (size_t)y * image_row_size(image) + 4 * (size_t)x;
}

static void average_block(const Image *picture, int left, int top, int side, uint8_t out[4]) {
    uint64_t sums[4] = {0}, count = 0;
    for (int y = top; y < top + side && y < picture->height; y++) {
        for (int x = left; x < left + side && x < picture->width; x++, count++) {
            const uint8_t *pixel = pixel_at(picture, x, y);
            for (int i = 0; i < 4; i++) sums[i] += pixel[i];
        }
    }
    for (int i = 0; count && i < 4; i++) out[i] = (uint8_t)((sums[i] + count / 2) / count);
}

void motion_put_frame(const Motion *motion, Image *sheet, int frame, const Image *picture) {
    int shrink = motion->shrink, left = left_of(motion, frame), top = top_of(motion, frame);
    for (int y = 0; y < motion->height; y++)
        for (int x = 0; x < motion->width; x++)
            average_block(picture, x * shrink, y * shrink, shrink,
                          pixel_at(sheet, left + x, top + y));
}

PngComment motion_comment(const Motion *motion) {
    PngComment comment;
    snprintf(comment.text, sizeof comment.text,
             "%s%d: %d frames of %dx%d, %.9g a second, from %.9g s", HEADING, VERSION,
             motion->frames, motion->width, motion->height, motion->fps, motion->start_s);
    return comment;
}

bool motion_fits(const Motion *motion, const char *comment, bool *newer, Error *why) {
    PngComment own = motion_comment(motion);
    const char *colon = strchr(comment, ':');
    bool ours = colon && strncmp(comment, HEADING, strlen(HEADING)) == 0;
    long version = ours ? strtol(comment + strlen(HEADING), NULL, 10) : 0;
    *newer = version > VERSION;
    if (*newer) return error_set(why, "has version %ld, which needs a newer rainbox", version);
    // An optimiser may have dropped the comment. The sheet's size still has to match.
    return !ours || strcmp(comment, own.text) == 0 ||
           error_set(why, "was saved as%s, and now is%s", colon + 1, strchr(own.text, ':') + 1);
}

static void cut_frame(const Motion *motion, const Image *sheet, int frame, Image *out) {
    for (int y = 0; y < motion->height; y++) {
        for (int x = 0; x < motion->width; x++) {
            float rgba[4];
            image_pixel(sheet, left_of(motion, frame) + x, top_of(motion, frame) + y, rgba);
            image_set_pixel(out, x, y, rgba);
        }
    }
}

bool motion_compare(const Motion *motion, const Image *actual, const Image *expected,
                    CompareOptions options, size_t allowed, MotionVerdict *verdict, Image *heat,
                    Error *err) {
    *verdict = (MotionVerdict){0};
    options.strict = options.strict || motion->shrink >= SMOOTH_SHRINK;
    Motion unshrunk = *motion;
    unshrunk.shrink = 1;
    Image now = {0}, before = {0};
    bool ok = image_create(&now, motion->width, motion->height, PIXEL_U8, err) &&
              image_create(&before, motion->width, motion->height, PIXEL_U8, err) &&
              motion_create_sheet(motion, heat, err);
    for (int frame = 0; ok && frame < motion->frames; frame++) {
        Comparison found;
        Image warmth = {0};
        cut_frame(motion, actual, frame, &now);
        cut_frame(motion, expected, frame, &before);
        ok = compare_images(&now, &before, options, &found, &warmth, err);
        if (ok) motion_put_frame(&unshrunk, heat, frame, &warmth);
        image_free(&warmth);
        if (!ok || found.outliers <= allowed) continue;
        verdict->bad[frame] = true;
        verdict->bad_count++;
        if (found.outliers <= verdict->worst.outliers) continue;
        verdict->worst = found;
        verdict->worst_frame = frame;
    }
    image_free(&now);
    image_free(&before);
    return ok;
}

static bool starts_run(const MotionVerdict *verdict, int frame) {
    return verdict->bad[frame] && (frame == 0 || !verdict->bad[frame - 1]);
}

void motion_list_bad(const Motion *motion, const MotionVerdict *verdict, Buffer *text) {
    int runs = 0, listed = 0;
    for (int frame = 0; frame < motion->frames; frame++) runs += starts_run(verdict, frame);
    for (int first = 0; first < motion->frames; first++) {
        if (!starts_run(verdict, first)) continue;
        int last = first;
        while (last + 1 < motion->frames && verdict->bad[last + 1]) last++;
        buffer_format(text, "%s%d", listed++ ? ", " : "", first + 1);
        if (last > first) buffer_format(text, "-%d", last + 1);
        if (runs > MOST_TIMED_RUNS) continue;
        buffer_format(text, " (%.2f", motion->start_s + first / motion->fps);
        if (last > first) buffer_format(text, " to %.2f", motion->start_s + last / motion->fps);
        buffer_add_text(text, " s)");
    }
}
