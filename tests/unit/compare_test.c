#include "media/image/compare.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

enum { SIDE = 32 };

typedef float (*Pattern)(int x, int y, float amount);

static const CompareOptions USUAL = {.tolerance = 0.02};

static Image paint(Pattern pattern, float amount) {
    Image image;
    Error err;
    assert_true(image_create(&image, SIDE, SIDE, PIXEL_F32, &err));
    float *channel = image.pixels;
    for (int i = 0; i < 4 * SIDE * SIDE; i++)
        channel[i] = i % 4 == 3 ? 1 : pattern(i / 4 % SIDE, i / 4 / SIDE, amount);
    return image;
}

static size_t outliers(Pattern pattern, float actual, float expected, CompareOptions options) {
    Image a = paint(pattern, actual), b = paint(pattern, expected);
    Comparison found;
    Error err;
    assert_true(compare_images(&a, &b, options, &found, NULL, &err));
    image_free(&a);
    image_free(&b);
    return found.outliers;
}

static float flat(int x, int y, float level) { return (void)x, (void)y, level; }
static float edge(int x, int y, float at) { return (void)y, (float)x < at; }
static float slanted_edge(int x, int y, float at) { return (float)(x + y) < at; }
static float wire(int x, int y, float level) { return (void)y, x == 10 ? level : 0; }
static float ripple(int x, int y, float height) {
    return (void)y, 0.5f + (x % 2 ? height : -height);
}

static void rounding_passes_and_a_tint_does_not(void **state) {
    (void)state;
    assert_int_equal(outliers(flat, 0.5f, 0.519f, USUAL), 0);
    assert_int_equal(outliers(flat, 0.5f, 0.521f, USUAL), SIDE * SIDE);
}

static void a_tolerance_of_whole_levels_allows_just_that_many(void **state) {
    (void)state;
    CompareOptions two_levels = {.tolerance = 2 / 255.0};
    for (int level = 0; level < 253; level++) {
        assert_int_equal(outliers(flat, level / 255.0f, (level + 2) / 255.0f, two_levels), 0);
        assert_true(outliers(flat, level / 255.0f, (level + 3) / 255.0f, two_levels) > 0);
    }
}

static void an_edge_may_move_by_one_pixel_but_not_two(void **state) {
    (void)state;
    assert_int_equal(outliers(edge, 11, 10, USUAL), 0);
    assert_int_equal(outliers(slanted_edge, 31, 30, USUAL), 0);
    assert_int_equal(outliers(edge, 12, 10, USUAL), 2 * SIDE);
}

static void a_strict_comparison_excuses_no_edge(void **state) {
    (void)state;
    assert_int_equal(outliers(edge, 11, 10, (CompareOptions){.strict = true}), SIDE);
}

static void a_thin_line_can_neither_vanish_nor_appear(void **state) {
    (void)state;
    assert_int_equal(outliers(wire, 0, 1, USUAL), SIDE);
    assert_int_equal(outliers(wire, 1, 0, USUAL), SIDE);
}

static void a_weaker_ripple_is_no_moved_edge(void **state) {
    (void)state;
    assert_int_equal(outliers(ripple, 0.1f, 0.15f, USUAL), SIDE * SIDE);
}

static void nan_differs_from_everything(void **state) {
    (void)state;
    assert_int_equal(outliers(wire, NAN, 0, USUAL), SIDE);
    assert_int_equal(outliers(flat, NAN, NAN, USUAL), SIDE * SIDE);

    Image image = paint(wire, INFINITY);
    int x, y;
    assert_int_equal(compare_count_non_finite(&image, &x, &y), SIDE);
    assert_int_equal(x, 10);
    assert_int_equal(y, 0);
    image_free(&image);
}

static void the_heat_map_marks_outliers_red_and_excused_pixels_blue(void **state) {
    (void)state;
    Image expected = paint(edge, 10);
    for (int moved = 1; moved <= 2; moved++) {
        Image actual = paint(edge, 10.0f + moved), heat;
        Comparison found;
        Error err;
        assert_true(compare_images(&actual, &expected, USUAL, &found, &heat, &err));
        float changed[4], same[4];
        image_pixel(&heat, 10, 5, changed);
        image_pixel(&heat, 20, 5, same);
        assert_true(moved == 1 ? changed[2] > changed[0] : changed[0] > changed[2]);
        assert_true(same[0] == same[2]);
        image_free(&actual);
        image_free(&heat);
    }
    image_free(&expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounding_passes_and_a_tint_does_not),
        cmocka_unit_test(a_tolerance_of_whole_levels_allows_just_that_many),
        cmocka_unit_test(an_edge_may_move_by_one_pixel_but_not_two),
        cmocka_unit_test(a_strict_comparison_excuses_no_edge),
        cmocka_unit_test(a_thin_line_can_neither_vanish_nor_appear),
        cmocka_unit_test(a_weaker_ripple_is_no_moved_edge),
        cmocka_unit_test(nan_differs_from_everything),
        cmocka_unit_test(the_heat_map_marks_outliers_red_and_excused_pixels_blue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
