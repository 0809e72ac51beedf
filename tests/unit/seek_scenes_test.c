// The bundled scenes, and so the library, keep no state that a checkpoint's audit objects to.
#include "workshop.h"

#include "scene/survey.h"

#include <glob.h>

enum { TICKS = 250 }; // by when the street's first ball is afloat

static Failure failure;

// Returns what is wrong, or NULL.
static const char *step_back(Player *player) {
    if (!player_start(player, &failure)) return failure.error.message;
    uint64_t played = 0;
    for (int64_t tick = TICKS - 20; tick <= TICKS; tick += 10) {
        if (!player_seek(player, tick, &failure)) return failure.error.message;
        Frame frame = {.time = (double)tick / TICKS_PER_SECOND};
        Texture *picture = player_draw(player, frame, &failure);
        if (!picture) return failure.error.message;
        played = survey_pixels(picture);
    }
    if (!player_seek(player, TICKS + 1, &failure) || !player_seek(player, TICKS, &failure) ||
        player_take_warning(player, &failure.error))
        return failure.error.message;
    if (!player_seek_counts(player).jumps) return "it used no checkpoint";
    return survey_pixels(player_picture(player)) == played ? NULL : "the frame has changed";
}

// These two use most of the library. `make check-seek` asks for all.
static void bundled_scenes_step_back_from_a_checkpoint(void **state) {
    (void)state;
    const char *chosen = getenv("SEEK_SCENES");
    glob_t scenes;
    assert_int_equal(glob(chosen ? chosen : "scripts/scenes/street/main.lua", 0, NULL, &scenes), 0);
    if (!chosen)
        assert_int_equal(glob("scripts/scenes/courtyard/main.lua", GLOB_APPEND, NULL, &scenes), 0);
    int faults = 0;
    for (size_t i = 0; i < scenes.gl_pathc; i++) {
        Player *player = player_create(&(PlayerDesc){.path = scenes.gl_pathv[i],
                                                     .settings = {32, 18, .quality = QUALITY_LOW},
                                                     .live = true});
        const char *fault = step_back(player);
        if (fault) print_error("%s: %s\n", scenes.gl_pathv[i], fault);
        faults += fault != NULL;
        player_destroy(player);
    }
    globfree(&scenes);
    assert_int_equal(faults, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bundled_scenes_step_back_from_a_checkpoint),
    };
    return cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
}
