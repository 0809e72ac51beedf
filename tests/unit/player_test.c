#include "workshop.h"

#include "gfx/gfx.h"
#include "player/recording.h"

#include <math.h>

static Failure failure;

#define assert_ok(call)                                     \
    do {                                                    \
        if (!(call)) fail_msg("%s", failure.error.message); \
    } while (0)

static const char COUNT[] = "s.n = s.n + 1";

static Player *start_at(bool live, int64_t tick) {
    Player *player = create_player(live);
    assert_ok(player_start(player, &failure));
    assert_ok(player_seek(player, tick, &failure));
    return player;
}

static void assert_shows(Player *player, int red, int green) {
    Texture *picture = player_draw(player, (Frame){0}, &failure);
    assert_ok(picture);
    assert_picture(picture, red, green);
}

static void a_paused_reload_keeps_the_tick_and_the_state(void **state) {
    (void)state;
    save_scene("", COUNT, "");
    Player *player = start_at(true, 10);
    save_scene("", "s.n = s.n + 5", "");
    assert_true(player_files_changed(player));
    assert_ok(player_reload(player, false, &failure));
    assert_false(player_files_changed(player));
    assert_int_equal(player_tick(player), 10);
    assert_picture(player_picture(player), 10, 0);
    assert_ok(player_reload(player, true, &failure));
    assert_int_equal(player_tick(player), 11);
    assert_picture(player_picture(player), 15, 0);
    player_destroy(player);
}

static void code_that_fails_to_load_tick_or_draw_does_not_take_over(void **state) {
    (void)state;
    static const char *const bad[][4] = {
        {"s.n = 99 error('x')", COUNT, "", "scene.lua:2: x"},
        {"", "s.n = 99 error('x')", "", "scene.lua:3: x"},
        {"", "s.n = 99", "error('x')", "scene.lua:4: x"},
        {"", "s.f = print", "", ""},
    };
    for (int i = 0; i < 8; i++) {
        save_scene("", COUNT, "");
        Player *player = start_at(true, 3);
        assert_shows(player, 3, 0);
        save_scene(bad[i / 2][0], bad[i / 2][1], bad[i / 2][2]);
        assert_false(player_reload(player, i % 2, &failure));
        assert_starts(failure.error.message, bad[i / 2][3]);
        assert_false(player_files_changed(player));
        assert_picture(player_picture(player), 3, 0);
        assert_ok(player_seek(player, 5, &failure));
        assert_shows(player, 5, 0);
        player_destroy(player);
    }
}

static void a_failing_tick_is_undone_and_its_input_kept(void **state) {
    (void)state;
    save_scene("", "s.n = s.n + 1 if fx.input.pressed('a') then s.n = 99 error('x') end", "");
    Player *player = start_at(true, 7);
    player_key(player, input_key("a"), true);
    assert_false(player_seek(player, 20, &failure));
    assert_true(player_broken(player));
    save_scene("", "s.n = s.n + 1 if fx.input.pressed('a') then s.m = fx.tick end", "");
    assert_ok(player_reload(player, true, &failure));
    assert_shows(player, 8, 8);
    player_destroy(player);
}

static void a_failing_tick_is_undone_in_a_large_state_too(void **state) {
    (void)state;
    static const char large[] = "s.bulk = s.bulk or string.rep('x', 1000000)";
    static const char *const faults[] = {"s.n = 99 error('x')", "s.f = print"};
    for (size_t i = 0; i < 2; i++) {
        char update[200];
        snprintf(update, sizeof update,
                 "s.n = s.n + 1 s.m = s.m + fx.input.wheel if fx.tick == 26 then %s end",
                 faults[i]);
        save_scene(large, update, "");
        Player *player = start_at(true, 22);
        player_wheel(player, 3);
        assert_false(player_seek(player, 100, &failure));
        if (i == 0) assert_int_equal(player_tick(player), 25);
        save_scene(large, "s.n = s.n + 1 s.m = s.m + fx.input.wheel", "");
        assert_ok(player_reload(player, false, &failure));
        assert_picture(player_picture(player), (int)player_tick(player),
                       player_tick(player) > 22 ? 3 : 0);
        assert_ok(player_seek(player, 40, &failure));
        assert_shows(player, 40, 3);
        player_destroy(player);
    }
}

// Adds 1/255 to a kept texture in each tick, and shows it.
static void save_simulation(const char *update) {
    save_scene("local t = fx.texture.new{ size = 1, format = 'r32f', keep = 'sum' } "
               "local add = fx.shader{ blend = 'add', fragment = "
               "'out vec4 c; void main() { c = vec4(1.0 / 255.0); }' } "
               "local show = fx.shader{ fragment = 'uniform sampler2D u_t; out vec4 c; "
               "void main() { c = texture(u_t, vec2(0.5)); }' } "
               "local function simulate() fx.pass{ target = t }:fill(add) end",
               update, "fx.pass{}:fill(show, { u_t = t })");
}

static void a_gpu_simulation_survives_trials_failures_and_seeks(void **state) {
    (void)state;
    save_simulation("simulate() assert(fx.tick < 21)");
    Player *player = start_at(true, 10);
    assert_ok(player_reload(player, false, &failure));
    assert_shows(player, 10, 0);
    assert_false(player_seek(player, 30, &failure));
    save_simulation("simulate()");
    assert_ok(player_reload(player, false, &failure));
    assert_shows(player, 20, 0);
    assert_ok(player_seek(player, 4, &failure));
    assert_shows(player, 4, 0);
    player_destroy(player);
}

static void a_file_cut_off_anywhere_never_costs_the_state(void **state) {
    (void)state;
    save_scene("", COUNT, "");
    Buffer whole = {0};
    assert_ok(file_read("scene.lua", 4096, &whole, &failure.error));
    Player *player = start_at(true, 42);
    for (int length = 0; length <= (int)whole.size; length++) {
        save("scene.lua", "%.*s", length, whole.data);
        player_reload(player, true, &failure);
    }
    assert_true(player_tick(player) > 42);
    assert_shows(player, (int)player_tick(player), 0);
    buffer_free(&whole);
    player_destroy(player);
}

static void a_scene_that_was_broken_from_the_start_watches_what_it_missed(void **state) {
    (void)state;
    save_scene("s.m = require('part')", "", "");
    Player *player = create_player(true);
    assert_false(player_start(player, &failure));
    assert_false(player_files_changed(player));
    save("part.lua", "return 6");
    assert_true(player_files_changed(player));
    assert_ok(player_reload(player, true, &failure));
    assert_shows(player, 0, 6);
    player_destroy(player);
}

static void seeking_back_replays_input_until_new_input_replaces_it(void **state) {
    (void)state;
    save_scene("", "if fx.input.down('a') then s.n = s.n + 1 end s.m = s.m + fx.input.wheel", "");
    Player *player = start_at(false, 10);
    player_key(player, input_key("a"), true);
    assert_ok(player_seek(player, 15, &failure));
    player_key(player, input_key("a"), false);
    player_wheel(player, 3);
    assert_ok(player_seek(player, 30, &failure));
    assert_ok(player_seek(player, 12, &failure));
    assert_shows(player, 2, 0);
    assert_ok(player_seek(player, 30, &failure));
    assert_shows(player, 5, 3);
    assert_ok(player_seek(player, 12, &failure));
    player_wheel(player, 1);
    assert_ok(player_seek(player, 30, &failure));
    assert_shows(player, 20, 1);
    player_destroy(player);
}

static void a_parameter_changes_from_now_unless_the_load_read_it(void **state) {
    (void)state;
    save_scene("fx.param('a', 1) fx.param('b', 1) local b = fx.params.b assert(b < 9, 'big')",
               "s.n = s.n + fx.params.a s.m = s.m + b", "");
    Player *player = start_at(false, 10);
    assert_ok(player_set_param(player, "a", "2", &failure));
    assert_ok(player_seek(player, 20, &failure));
    assert_shows(player, 30, 20);
    assert_ok(player_set_param(player, "b", "3", &failure));
    assert_shows(player, 30, 60);

    assert_false(player_set_param(player, "b", "10", &failure));
    assert_false(player_set_param(player, "a", "wax", &failure));
    assert_false(player_set_param(player, "c", "1", &failure));
    assert_ok(player_seek(player, 15, &failure));
    assert_shows(player, 20, 45);
    player_destroy(player);
}

static void a_replay_that_is_dropped_or_fails_leaves_the_scene_where_it_was(void **state) {
    (void)state;
    save_scene("", COUNT, "");
    Player *player = start_at(true, 100);
    int64_t reached;
    player_aim(player, 50, false);
    for (int slice = 0; slice < 5; slice++) assert_ok(player_pursue(player, 0, &failure));
    assert_true(player_seeking(player, &reached, NULL));
    assert_in_range(reached, 1, 49);
    player_stop_seeking(player);
    assert_shows(player, 100, 0);
    save_scene("", "assert(fx.tick < 20)", "");
    assert_false(player_seek(player, 50, &failure));
    assert_ok(player_seek(player, 101, &failure));
    assert_shows(player, 101, 0);
    player_destroy(player);
}

static void a_recording_repeats_resizes_and_camera_moves(void **state) {
    (void)state;
    save_scene("local w, camera = fx.width, fx.camera{}",
               "s.n = s.n + w s.m = math.floor(camera:ray{ 0.5, 0.5 }.z + 0.5)", "");
    Player *player = start_at(true, 5);
    assert_ok(player_resize(player, 4, 4, &failure));
    player_set_orbit(player, (Orbit){.zoom = log(3)});
    assert_ok(player_seek(player, 10, &failure));
    assert_shows(player, 5 * 8 + 5 * 4, 15);

    Buffer text = {0};
    Journal recording;
    recording_format(player_journal(player), &text);
    assert_ok(recording_parse(text.data, text.size, "run", &recording, &failure.error));
    Player *again = player_create(&(PlayerDesc){.path = "scene.lua", .recording = &recording});
    assert_ok(player_seek(again, 2, &failure));
    assert_int_equal(texture_desc(player_draw(again, (Frame){0}, &failure))->width, 4);
    assert_shows(again, 16, 5);
    assert_ok(player_seek(again, recording.end, &failure));
    assert_shows(again, 60, 15);
    player_destroy(again);
    player_destroy(player);
    journal_free(&recording);
    buffer_free(&text);
}

static void a_restart_forgets_input_and_keeps_parameters(void **state) {
    (void)state;
    save_scene("fx.param('a', 1)", "s.n = s.n + fx.params.a s.m = s.m + fx.input.wheel", "");
    Player *player = start_at(true, 5);
    player_wheel(player, 4);
    assert_ok(player_set_param(player, "a", "3", &failure));
    assert_ok(player_seek(player, 10, &failure));
    assert_ok(player_restart(player, &failure));
    assert_ok(player_seek(player, 10, &failure));
    assert_shows(player, 30, 0);
    player_destroy(player);
}

static void reloads_good_and_bad_hold_no_more_gpu_memory(void **state) {
    (void)state;
    save_simulation("simulate()");
    Player *player = start_at(true, 1);
    size_t settled = 0;
    for (int i = 0; i <= 40; i++) {
        save_simulation(i % 2 ? "simulate() error('x')" : "simulate()");
        assert_int_equal(player_reload(player, i % 4 < 2, &failure), i % 2 == 0);
        if (i == 4) settled = gfx_memory();
    }
    assert_int_equal(gfx_memory(), settled);
    player_destroy(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_paused_reload_keeps_the_tick_and_the_state),
        WORKSHOP_TEST(code_that_fails_to_load_tick_or_draw_does_not_take_over),
        WORKSHOP_TEST(a_failing_tick_is_undone_and_its_input_kept),
        WORKSHOP_TEST(a_failing_tick_is_undone_in_a_large_state_too),
        WORKSHOP_TEST(a_gpu_simulation_survives_trials_failures_and_seeks),
        WORKSHOP_TEST(a_file_cut_off_anywhere_never_costs_the_state),
        WORKSHOP_TEST(a_scene_that_was_broken_from_the_start_watches_what_it_missed),
        WORKSHOP_TEST(seeking_back_replays_input_until_new_input_replaces_it),
        WORKSHOP_TEST(a_parameter_changes_from_now_unless_the_load_read_it),
        WORKSHOP_TEST(a_replay_that_is_dropped_or_fails_leaves_the_scene_where_it_was),
        WORKSHOP_TEST(a_recording_repeats_resizes_and_camera_moves),
        WORKSHOP_TEST(a_restart_forgets_input_and_keeps_parameters),
        WORKSHOP_TEST(reloads_good_and_bad_hold_no_more_gpu_memory),
    };
    return cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
}
