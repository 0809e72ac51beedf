// Damaged fonts, and cubic curves. Sound fonts are in tests/lua/text_test.lua.
#include "base/random.h"
#include "media/font/bands.h"
#include "media/font/layout.h"
#include "media/font/strokes.h"
#include "os/file.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const char TEXT[] = "AV. DO\nT";

static Error err;

// Does with a font all that the bindings do.
static bool sets_text(const char *bytes, size_t size, bool strokes) {
    Buffer file = {0}, made = {0};
    Layout layout = {0};
    buffer_add(&file, bytes, size);
    Typeface *face = typeface_open(&file, "odd.ttf", &err);
    bool ok = face && layout_text(&layout, face, TEXT, strlen(TEXT), &(LayoutDesc){0}, &err);
    for (size_t i = 0; ok && i < layout.outline_count; i++) {
        bands_pack(&layout.outlines[i], &made);
        if (strokes) strokes_find(&layout.outlines[i], &made);
    }
    if (!ok) assert_non_null(strstr(err.message, "odd.ttf"));
    buffer_free(&made);
    layout_free(&layout);
    typeface_free(face);
    return ok;
}

static Buffer fixture(void) {
    Buffer file = {0};
    assert_true(file_read("tests/lua/fonts/shapes.ttf", 1 << 20, &file, &err));
    assert_true(sets_text(file.data, file.size, true));
    return file;
}

static void a_font_that_is_cut_short_is_an_error(void **state) {
    (void)state;
    Buffer file = fixture();
    for (size_t size = 0; size < file.size; size++) assert_false(sets_text(file.data, size, false));
    buffer_free(&file);
}

static void a_damaged_font_sets_text_or_is_an_error(void **state) {
    (void)state;
    Buffer file = fixture();
    int refused = 0;
    for (uint64_t round = 0; round < 600; round++) {
        uint64_t dice = random_mix(round);
        char *byte = &file.data[dice % file.size], before = *byte;
        *byte = (char)(dice >> 32);
        refused += !sets_text(file.data, file.size, round % 16 == 0);
        *byte = before;
    }
    assert_in_range(refused, 1, 599);
    buffer_free(&file);
}

static void a_cubic_becomes_quadratics_that_follow_it(void **state) {
    (void)state;
    Outline outline = {0}; // of y = x^3 - x, which turns at x = 1 / sqrt(3)
    outline_move(&outline, (Point){0, 0});
    outline_cubic(&outline, (Point){1.0F / 3, -1.0F / 3}, (Point){2.0F / 3, -2.0F / 3},
                  (Point){1, 0});
    for (size_t i = 0; i < outline_count(&outline); i++) {
        for (int step = 0; step <= 8; step++) {
            Point at = curve_point(&outline_curves(&outline)[i], (float)step / 8);
            assert_float_equal(at.y, at.x * at.x * at.x - at.x, 2.1e-5F);
        }
    }
    assert_float_equal(outline.low.y, -2 / sqrtf(27), 2.1e-5F);
    buffer_free(&outline.curves);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_font_that_is_cut_short_is_an_error),
        cmocka_unit_test(a_damaged_font_sets_text_or_is_an_error),
        cmocka_unit_test(a_cubic_becomes_quadratics_that_follow_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
