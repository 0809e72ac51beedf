#include "media/font/skeleton.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { PIXELS_A_CAPITAL = 128, MOST_PIXELS = 256, MARGIN = 2 }; // along a side

static Point in_pixels(const Skeleton *skeleton, Point point) {
    return (Point){(point.x - skeleton->corner.x) / skeleton->pixel,
                   (point.y - skeleton->corner.y) / skeleton->pixel};
}

// Notes, in the first pixel to its right, each place where an edge crosses the middle of a row.
static void add_crossings(const Skeleton *skeleton, Point from, Point to, int *windings) {
    int end = (int)ceilf(fmaxf(from.y, to.y) - 0.5F);
    for (int y = (int)ceilf(fminf(from.y, to.y) - 0.5F); y < end; y++) {
        float x = from.x + (to.x - from.x) * ((float)y + 0.5F - from.y) / (to.y - from.y);
        windings[y * skeleton->width + (int)ceilf(x - 0.5F)] += to.y > from.y ? 1 : -1;
    }
}

static bool fill(Skeleton *skeleton, const Outline *outline) {
    Buffer paths = {0};
    outline_flatten(outline, skeleton->pixel / 8, &paths);
    const PathPoint *points = (const PathPoint *)paths.data;
    int area = skeleton->width * skeleton->height;
    int *windings = memory_zeroed((size_t)area, sizeof *windings);
    for (size_t i = 1; !paths.failed && i < paths.size / sizeof *points; i++)
        if (!points[i].starts)
            add_crossings(skeleton, in_pixels(skeleton, points[i - 1].at),
                          in_pixels(skeleton, points[i].at), windings);
    for (int y = 1; y < skeleton->height - 1; y++) {
        for (int x = 1, winding = 0; x < skeleton->width - 1; x++) {
            int at = y * skeleton->width + x;
            winding += windings[at];
            skeleton->ink[at] = skeleton->line[at] = winding != 0;
        }
    }
    bool ok = !paths.failed;
    free(windings);
    buffer_free(&paths);
    return ok;
}

int skeleton_neighbours(const Skeleton *skeleton, int at) {
    int count = 0;
    for (int i = 0; i < 8; i++) count += skeleton->line[at + skeleton->steps[i]];
    return count;
}

// Whether a pixel can go without cutting a line or opening a hole: Yokoi's connectivity number
// is 1.
static bool is_spare(const Skeleton *skeleton, int at) {
    const uint8_t *here = skeleton->line + at;
    const int *steps = skeleton->steps;
    int groups = 0;
    for (int i = 0; i < 8; i += 2)
        groups += !here[steps[i]] && (here[steps[i + 1]] || here[steps[(i + 2) % 8]]);
    return groups == 1;
}

// Peels the spare pixels off one side, of those with at least `least` neighbours.
static bool peel(Skeleton *skeleton, int side, int least, int *exposed) {
    int count = 0, area = skeleton->width * skeleton->height;
    for (int at = 0; at < area; at++)
        if (skeleton->line[at] && !skeleton->line[at + skeleton->steps[side]] &&
            skeleton_neighbours(skeleton, at) >= least && is_spare(skeleton, at))
            exposed[count++] = at;
    bool changed = false;
    for (int i = 0; i < count; i++) {
        if (!is_spare(skeleton, exposed[i])) continue;
        skeleton->line[exposed[i]] = 0;
        changed = true;
    }
    return changed;
}

static void thin(Skeleton *skeleton) {
    static const int sides[] = {2, 6, 0, 4};
    int *exposed = memory_zeroed((size_t)skeleton->width * (size_t)skeleton->height, sizeof(int));
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            changed |= peel(skeleton, sides[i], 2, exposed);
    }
    free(exposed);
}

bool skeleton_find(Skeleton *skeleton, const Outline *outline) {
    Point size = {outline->high.x - outline->low.x, outline->high.y - outline->low.y};
    float pixel = fmaxf(1.0F / PIXELS_A_CAPITAL, fmaxf(size.x, size.y) / MOST_PIXELS);
    int width = (int)(size.x / pixel) + 2 * MARGIN + 1;
    int height = (int)(size.y / pixel) + 2 * MARGIN + 1;
    *skeleton = (Skeleton){
        .width = width,
        .height = height,
        .corner = {outline->low.x - MARGIN * pixel, outline->low.y - MARGIN * pixel},
        .pixel = pixel,
        .ink = memory_zeroed((size_t)width, (size_t)height),
        .line = memory_zeroed((size_t)width, (size_t)height),
        .steps = {1, width + 1, width, width - 1, -1, -width - 1, -width, -width + 1},
    };
    if (!fill(skeleton, outline)) return false;
    thin(skeleton);
    return true;
}

void skeleton_free(Skeleton *skeleton) {
    free(skeleton->ink);
    free(skeleton->line);
}

// Looks in ever wider squares, and has stopped by the time that one touches the edge.
float skeleton_depth(const Skeleton *skeleton, int at) {
    int nearest = INT32_MAX; // squared
    int x = at % skeleton->width, y = at / skeleton->width;
    for (int reach = 1; reach * reach < nearest; reach++) {
        if (reach > x || reach > y || x + reach >= skeleton->width || y + reach >= skeleton->height)
            break;
        for (int i = -reach; i <= reach; i++) {
            const uint8_t *row = skeleton->ink + at + i * skeleton->width;
            const uint8_t *column = skeleton->ink + at + i;
            int up = reach * skeleton->width;
            if ((!row[-reach] || !row[reach] || !column[-up] || !column[up]) &&
                reach * reach + i * i < nearest)
                nearest = reach * reach + i * i;
        }
    }
    return sqrtf((float)nearest);
}
