#include "workshop.h"

#include "editor/drop.h"
#include "media/model/load.h"
#include "os/clock.h"

static const double FRAME_S = 1.0 / 60;
static Transport transport;
static int reports;

static int count_report(const Failure *failure) {
    (void)failure;
    return ++reports;
}

static void open_transport(void) {
    reports = 0;
    assert_true(transport_open(
        &transport, &(TransportDesc){.player = create_player(true), .report = count_report}));
}

static void finish_seeking(void) {
    while (player_seeking(transport.player, NULL, NULL)) transport_update(&transport, 0);
}

static void play(int frames) {
    for (int i = 0; i < frames; i++) {
        transport_update(&transport, FRAME_S);
        finish_seeking();
    }
}

// No time passes in the scene meanwhile.
static void notice_save(void) {
    while (player_files_changed(transport.player)) {
        clock_sleep(0.005);
        transport_update(&transport, 0);
    }
    finish_seeking();
}

static void assert_at(int64_t tick, int red, int green) {
    assert_int_equal(player_tick(transport.player), tick);
    assert_picture(player_picture(transport.player), red, green);
}

static void time_follows_the_speed_and_a_slow_frame_slows_it(void **state) {
    (void)state;
    save_scene("", "s.n = s.n + 1", "");
    open_transport();
    play(10);
    assert_at(10, 10, 0);
    transport_cycle_speed(&transport, false);
    transport_cycle_speed(&transport, false);
    play(20);
    assert_at(15, 15, 0);
    transport.speed = 1;
    transport_update(&transport, 5);
    int64_t tick = player_tick(transport.player);
    assert_in_range(tick, 16, 21);
    transport_pause(&transport, true);
    play(5);
    assert_at(tick, (int)tick, 0);
    assert_false(transport_busy(&transport));
    transport_close(&transport);
}

static void a_failing_draw_stops_on_the_last_good_picture_until_a_good_save(void **state) {
    (void)state;
    save_scene("", "s.n = s.n + 1", "assert(s.n < 5)");
    open_transport();
    play(20);
    assert_true(transport.halted.active);
    assert_int_equal(reports, 1);
    assert_at(5, 4, 0);
    assert_false(transport_busy(&transport));
    save_scene("", "s.n = s.n + 1", "");
    notice_save();
    play(2);
    assert_at(8, 8, 0);
    transport_close(&transport);
}

static void taking_back_the_value_that_broke_an_update_resumes(void **state) {
    (void)state;
    save_scene("fx.param('a', 1)", "s.n = s.n + 1 assert(fx.params.a > 0)", "");
    open_transport();
    play(3);
    transport_set_params(&transport, &(Override){"a", "0"}, 1);
    play(3);
    assert_true(transport.halted.active);
    transport_set_params(&transport, &(Override){"a", "1"}, 1);
    play(1);
    assert_at(5, 5, 0);
    transport_close(&transport);
}

static void a_scene_that_is_mended_still_starts_at_the_time_asked_for(void **state) {
    (void)state;
    save_scene("broken", "", "");
    assert_true(transport_open(
        &transport,
        &(TransportDesc){.player = create_player(true), .report = count_report, .first_tick = 30}));
    save_scene("", "s.n = s.n + 1", "");
    notice_save();
    assert_at(30, 30, 0);
    transport_close(&transport);
}

static void replay_on_save_rewrites_the_past(void **state) {
    (void)state;
    save_scene("", "s.n = s.n + 1", "");
    open_transport();
    play(10);
    transport_pause(&transport, true);
    transport_set_replay_on_save(&transport, true);
    save_scene("", "s.n = s.n + 12", "");
    notice_save();
    assert_at(10, 120, 0);
    transport_close(&transport);
}

static void a_loop_repeats_its_input_and_keeps_later_changes(void **state) {
    (void)state;
    save_scene("fx.param('a', 1)", "s.n = s.n + fx.params.a s.m = s.m + fx.input.wheel", "");
    open_transport();
    play(12);
    player_wheel(transport.player, 7);
    play(2);
    transport_set_params(&transport, &(Override){"a", "2"}, 1);
    assert_true(transport_resize(&transport, 12, 4));
    transport_set_loop(&transport, 15, 10);
    play(1);
    for (int frame = 0; frame < 30; frame++) {
        play(1);
        int tick = (int)player_tick(transport.player);
        assert_int_equal(player_settings(transport.player).width, 12);
        assert_int_equal(tick, 10 + frame % 6);
        assert_at(tick, 2 * tick, tick > 12 ? 7 : 0);
    }
    transport_close(&transport);
}

static void a_dropped_model_preset_or_scene_is_opened(void **state) {
    (void)state;
    Transport scene;
    save_scene("fx.param('model', '') fx.param('a', 1) s.m = #fx.params.model", "s.n = fx.params.a",
               "");
    open_transport();
    assert_false(drop_file(&transport, "Teapot.OBJ", &scene));
    play(3);
    assert_picture(player_picture(transport.player), 1, 10);
    save("nine.preset", "rainbox preset 1\na=9\n");
    assert_false(drop_file(&transport, "nine.preset", &scene));
    play(3);
    assert_picture(player_picture(transport.player), 9, 0);

    save("broken.lua", "local = ");
    assert_false(drop_file(&transport, "broken.lua", &scene));
    assert_starts(transport.rejected.failure.error.message, "broken.lua:1:");
    assert_true(transport_playing(&transport));

    save("other é.lua", "function fx.draw() fx.pass{ clear = { 0, 1, 0 } } end");
    assert_true(drop_file(&transport, "other é.lua", &scene));
    transport_close(&transport);
    transport = scene;
    assert_at(0, 0, 255);
    assert_false(drop_file(&transport, "Teapot.OBJ", &scene));
    assert_non_null(strstr(transport.notice.message, "cannot find"));
    assert_int_equal(reports, 1);

    save("Teapot.OBJ", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_true(drop_file(&transport, "Teapot.OBJ", &scene));
    transport_close(&transport);
    transport = scene;
    Error err;
    assert_non_null(
        params_find(&scene_context(player_scene(transport.player))->params, "clip", &err));
    transport_close(&transport);
}

static void a_preset_loads_without_the_values_that_the_scene_refuses(void **state) {
    (void)state;
    save_scene("fx.param('a', 1) fx.param('b', 2, { max = 5 })",
               "s.n, s.m = fx.params.a, fx.params.b", "");
    open_transport();
    save("old.preset", "rainbox preset 1\ngone=1\na=9\nb=6\n");
    transport_load_preset(&transport, "old.preset");
    play(1);
    assert_picture(player_picture(transport.player), 9, 2);
    transport_close(&transport);
}

static void a_save_is_left_to_settle_and_an_empty_file_for_longer(void **state) {
    (void)state;
    Path found;
    Error err;
    FileChanges watch = {0};
    save("a.lua", "first");
    DiskView *files = disk_view_create(".", &(Access){0});
    assert_true(disk_view_find(files, ".", "a.lua", &found, &err));
    file_changes_extend(&watch, files);
    assert_int_equal(file_changes_poll(&watch, 1), CHANGE_QUIET);
    save("a.lua", "");
    assert_int_equal(file_changes_poll(&watch, 2), CHANGE_SETTLING);
    assert_int_equal(file_changes_poll(&watch, 2.2), CHANGE_SETTLING);
    assert_int_equal(file_changes_poll(&watch, 3), CHANGE_SAVED);
    save("a.lua", "sec");
    assert_int_equal(file_changes_poll(&watch, 4), CHANGE_SETTLING);
    save("a.lua", "second");
    assert_int_equal(file_changes_poll(&watch, 4.1), CHANGE_SETTLING);
    assert_int_equal(file_changes_poll(&watch, 4.2), CHANGE_SAVED);
    file_changes_free(&watch);
    disk_view_destroy(files);
}

int main(int argc, char **argv) {
    child_serve(argc, argv, (const ChildJob *[]){&MODEL_JOB, NULL});
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(time_follows_the_speed_and_a_slow_frame_slows_it),
        WORKSHOP_TEST(a_failing_draw_stops_on_the_last_good_picture_until_a_good_save),
        WORKSHOP_TEST(taking_back_the_value_that_broke_an_update_resumes),
        WORKSHOP_TEST(a_scene_that_is_mended_still_starts_at_the_time_asked_for),
        WORKSHOP_TEST(replay_on_save_rewrites_the_past),
        WORKSHOP_TEST(a_loop_repeats_its_input_and_keeps_later_changes),
        WORKSHOP_TEST(a_dropped_model_preset_or_scene_is_opened),
        WORKSHOP_TEST(a_preset_loads_without_the_values_that_the_scene_refuses),
        WORKSHOP_TEST(a_save_is_left_to_settle_and_an_empty_file_for_longer),
    };
    return cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
}
