// For tests of live editing: an empty working directory for each test, and small scenes in it.
#pragma once

#include "os/bundle.h"
#include "player/player.h"
#include "window/platform.h"

#include <ftw.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define WORKSHOP_TEST(name) cmocka_unit_test_setup_teardown(name, workshop_enter, workshop_leave)

static inline int workshop_enter(void **state) {
    char *folder = strdup("/tmp/rainbox-test-XXXXXX");
    *state = folder;
    if (!mkdtemp(folder)) return -1;
    return setenv("XDG_STATE_HOME", path_join(folder, ".state").text, 1) || chdir(folder);
}

static inline int remove_entry(const char *path, const struct stat *info, int kind,
                               struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static inline int workshop_leave(void **state) {
    int failed = chdir("/") || nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

// Tests start in the checkout.
static inline int workshop_open_gl(void **state) {
    (void)state;
    char checkout[2048];
    Error err;
    if (!getcwd(checkout, sizeof checkout)) return -1;
    if (bundle_locate(path_join(checkout, "build").text, &err) && platform_open_headless(&err))
        return 0;
    fprintf(stderr, "%s\n", err.message);
    return -1;
}

static inline int workshop_close_gl(void **state) {
    (void)state;
    platform_close();
    return 0;
}

static inline void save(const char *path, const char *format, ...) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    va_list args;
    va_start(args, format);
    vfprintf(file, format, args);
    va_end(args);
    assert_int_equal(fclose(file), 0);
}

// Saves scene.lua, whose picture shows `s.n` in red and `s.m` in green, in 255ths. The parts that
// the test gives stand on lines 2, 3 and 4.
static inline void save_scene(const char *load, const char *update, const char *draw) {
    save("scene.lua",
         "local s = fx.state{ n = 0, m = 0 }\n%s\nfunction fx.update() %s end\n"
         "function fx.draw() fx.pass{ clear = { s.n / 255, s.m / 255, 0 } } %s end\n",
         load, update, draw);
}

static inline Player *create_player(bool live) {
    return player_create(
        &(PlayerDesc){.path = "scene.lua", .settings = {.width = 8, .height = 8}, .live = live});
}

static inline void assert_picture(Texture *picture, int red, int green) {
    Image image;
    Error err;
    assert_non_null(picture);
    assert_true(texture_read(picture, 0, 0, &image, &err));
    const unsigned char *pixels = image.pixels;
    const unsigned char *middle =
        pixels + (size_t)(image.height / 2) * image_row_size(&image) + (size_t)image.width / 2 * 4;
    int found[2] = {middle[0], middle[1]};
    image_free(&image);
    assert_int_equal(found[0], red);
    assert_int_equal(found[1], green);
}

static inline void assert_starts(const char *text, const char *start) {
    if (strncmp(text, start, strlen(start)) != 0) fail_msg("'%s' must start '%s'", text, start);
}
