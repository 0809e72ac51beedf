// Keys: their text, their values, and editing them in the panel.
#include "panel_driver.h"

#include "editor/saving.h"
#include "player/recording.h"

#include <math.h>

static const char KEYED[] = "rainbox preset 2\nwet=true\n\n"
                            "key rain 0 2\nkey rain 6 70 smooth\n\n"
                            "key camera.position 1.5 0,1,6 0.4,0,0.2,1\n";

static Overrides parse(const char *text) {
    Overrides overrides = {0};
    Error err;
    if (!preset_parse(text, strlen(text), "a.preset", &overrides, &err))
        fail_msg("%s", err.message);
    return overrides;
}

static void assert_written_as(const char *text, const char *expected) {
    Overrides overrides = parse(text);
    Buffer written = {0};
    preset_format(&overrides, &written);
    assert_string_equal(buffer_text(&written), expected);
    buffer_free(&written);
    overrides_free(&overrides);
}

static void a_preset_is_written_in_the_oldest_version_that_holds_it(void **state) {
    (void)state;
    assert_written_as(KEYED, KEYED);
    assert_written_as("rainbox preset 2\nwet=true\n", "rainbox preset 1\nwet=true\n");
    assert_written_as("rainbox preset 1\nkey = 3\nkeys=4\n", "rainbox preset 1\nkey=3\nkeys=4\n");
    assert_written_as("\xEF\xBB\xBFrainbox preset 2\r\nkey\ta  0 1\r\na=5\r\n",
                      "rainbox preset 2\n\nkey a 0 1\n");
}

static void a_recording_carries_keys(void **state) {
    (void)state;
    Journal journal = {.width = 8, .height = 8, .overrides = parse(KEYED)}, read;
    Buffer text = {0};
    Error err;
    recording_format(&journal, &text);
    assert_ptr_equal(strstr(text.data, "rainbox recording 2\n"), text.data);
    assert_true(recording_parse(text.data, text.size, "a.replay", &read, &err));
    assert_string_equal(keys_lines(overrides_get(&read.overrides, "rain")), "0 2\n6 70 smooth\n");
    buffer_free(&text);
    journal_free(&journal);
    journal_free(&read);
}

static void assert_refused(const Buffer *text, const char *line, const char *reason) {
    Overrides overrides = {0};
    Error err;
    assert_false(preset_parse(text->data, text->size, "a.preset", &overrides, &err));
    if (!strstr(err.message, line) || !strstr(err.message, reason)) fail_msg("%s", err.message);
}

static void a_bad_key_is_refused_at_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"key a", "key NAME SECONDS"},        {"key a 2", "has no value"},
        {"key a soon 1", "time in seconds"},  {"key a nan 1", "time in seconds"},
        {"key a 0.5 1", "is earlier"},        {"key a 2 1 smoth", "did you mean 'smooth'?"},
        {"key a 2 1 2,0,0,1", "from 0 to 1"}, {"key a 2 1, 2", "no spaces"},
    };
    Buffer text = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        buffer_truncate(&text, 0);
        buffer_format(&text, "rainbox preset 2\nkey a 1 0\n%s\n", cases[i][0]);
        assert_refused(&text, "a.preset:3: ", cases[i][1]);
    }
    buffer_truncate(&text, 0);
    buffer_add_text(&text, "rainbox preset 2\n");
    for (int i = 0; i <= MAX_KEYS; i++) buffer_format(&text, "key a %d 0\n", i);
    assert_refused(&text, "a.preset:1026: ", "at most 1024 keys");
    buffer_free(&text);
}

// In a window of 1100 by 620, with a shot of 8 s.
enum { DIAMOND_X = 802, PARAM_Y = 92, SLIDER_END = 1079, TRACK_X = 194, TRACK_WIDTH = 596 };
enum { LAST_LANE_Y = 533, BAR_Y = 554, SMOOTH_X = 365, UNDO_X = 1020, CAMERA_X = 955 };

static void settle(void) {
    do draw();
    while (transport_busy(&transport));
}

static void drag(double from_x, double from_y, double to_x, double to_y) {
    panel_send(panel, &(PanelEvent){.kind = PANEL_PRESS, .x = from_x, .y = from_y});
    view.mouse[0] = to_x, view.mouse[1] = to_y;
    settle();
    panel_send(panel, &(PanelEvent){.kind = PANEL_RELEASE, .x = to_x, .y = to_y});
    settle();
}

static void tap(double x, double y) { drag(x, y, x, y); }

static void assert_keys(const char *name, const char *lines) {
    const char *found =
        keys_lines(overrides_get(&player_journal(transport.player)->overrides, name));
    assert_string_equal(found ? found : "none", lines);
}

static void open_shot(const char *load, const char *drawing) {
    save_scene(load, "", drawing);
    open_panel();
    view.width = 1100, view.height = 620;
    transport_pause(&transport, true);
    settle();
}

static void go_to(int64_t tick) {
    transport_seek(&transport, tick);
    settle();
}

static void press_undo(bool again) {
    panel_send(panel, &(PanelEvent){.kind = PANEL_KEY, .text = "z", .ctrl = true, .shift = again});
    settle();
}

static void keys_are_set_dragged_eased_undone_and_saved(void **state) {
    (void)state;
    open_shot("fx.shot { duration = 8 } fx.param('a', 0, { min = 0, max = 1 })", "");
    tap(DIAMOND_X, PARAM_Y);
    go_to(120);
    drag(950, PARAM_Y, SLIDER_END + 9, PARAM_Y);
    assert_keys("a", "0 0\n2 1\n");
    drag(TRACK_X + TRACK_WIDTH / 4.0, LAST_LANE_Y, TRACK_X + TRACK_WIDTH / 2.0, LAST_LANE_Y);
    tap(SMOOTH_X, BAR_Y);
    assert_keys("a", "0 0\n4 1 smooth\n");
    assert_null(player_replay_difference(transport.player));

    Path path;
    Error err;
    Buffer saved = {0};
    assert_true(saving_preset(transport.player, "keyed", &path, &err));
    assert_true(file_read(path.text, 999, &saved, &err));
    assert_string_equal(buffer_text(&saved), "rainbox preset 2\n\nkey a 0 0\nkey a 4 1 smooth\n");
    buffer_free(&saved);

    tap(UNDO_X, BAR_Y);
    press_undo(false);
    assert_keys("a", "0 0\n2 1\n");
    press_undo(true);
    assert_keys("a", "0 0\n4 1\n");
    drag(TRACK_X + TRACK_WIDTH / 2.0, 445, TRACK_X + TRACK_WIDTH / 2.0, 478); // on the curve
    assert_keys("a", "0 0\n4 0.5\n");
    for (int i = 0; i < 4; i++) press_undo(false);
    assert_keys("a", "none");
    transport_load_preset(&transport, path.text);
    settle();
    assert_keys("a", "0 0\n4 1 smooth\n");
    close_panel();
}

static void the_camera_is_keyed_as_it_is_seen(void **state) {
    (void)state;
    open_shot("fx.shot { duration = 8 } fx.param('a', 0) camera = fx.camera()",
              "fx.pass { camera = camera }");
    tap(DIAMOND_X, PARAM_Y);
    go_to(60);
    player_set_orbit(transport.player, (Orbit){.zoom = log(2)});
    settle();
    tap(CAMERA_X, BAR_Y);
    assert_keys("camera.position", "1 0,0,10 spline\n");
    assert_keys("camera.fov", "1 50 spline\n");
    assert_true(player_orbit(transport.player).zoom == 0);
    assert_true(scene_context(player_scene(transport.player))->cameras.drawn_view.position[2] ==
                10);
    drag(TRACK_X + TRACK_WIDTH / 8.0, LAST_LANE_Y - 18, TRACK_X + TRACK_WIDTH / 4.0, LAST_LANE_Y);
    assert_keys("camera.target", "2 0,0,0 spline\n");
    transport_load_preset(&transport, NULL);
    settle();
    assert_keys("camera.position", "none");
    close_panel();
}

static void keys_that_the_scene_refuses_stay_out_of_the_panel(void **state) {
    (void)state;
    save_scene("fx.param('a', 0) fx.param('b', 0)", "", "");
    Overrides preset = parse("rainbox preset 2\nkey b 0 1\nkey b 1 1,2\n");
    PlayerDesc desc = {.path = "scene.lua",
                       .settings = {.width = 8, .height = 8},
                       .preset = &preset,
                       .live = true};
    assert_true(transport_open(&transport, &(TransportDesc){.player = player_create(&desc)}));
    overrides_free(&preset);
    view = (PanelView){.width = 1100, .height = 620, .scale = 1, .shown = true};
    panel = panel_create(&transport, &view);
    transport_pause(&transport, true);
    tap(DIAMOND_X, PARAM_Y + 19);
    assert_keys("b", "0 0\n");
    close_panel();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preset_is_written_in_the_oldest_version_that_holds_it),
        cmocka_unit_test(a_recording_carries_keys),
        cmocka_unit_test(a_bad_key_is_refused_at_its_line),
        WORKSHOP_TEST(keys_are_set_dragged_eased_undone_and_saved),
        WORKSHOP_TEST(keys_that_the_scene_refuses_stay_out_of_the_panel),
        WORKSHOP_TEST(the_camera_is_keyed_as_it_is_seen),
    };
    return cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
}
