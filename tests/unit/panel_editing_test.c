#include "panel_driver.h"

#include "editor/flight.h"
#include "editor/panel/panel_host.h"
#include "editor/panel/prompt.h"
#include "os/folder.h"
#include "player/recording.h"

#include <math.h>

// Where the controls lie, in points.
enum { LEFT = 170, RIGHT = 380, FIRST_ROW = 70, FIRST_PARAM = 92, ROW = 19 };

static void send_text(int kind, const char *text) {
    PanelEvent event = {.kind = kind, .x = -1, .y = -1};
    snprintf(event.text, sizeof event.text, "%s", text);
    panel_send(panel, &event);
}

static void enter(const char *text) {
    for (; *text; text++) send_text(PANEL_TEXT, (char[]){*text, '\0'});
    send_text(PANEL_KEY, "return");
    draw();
}

static void drag(double from_x, double to_x, double y) {
    panel_send(panel, &(PanelEvent){.kind = PANEL_PRESS, .x = from_x, .y = y});
    panel_send(panel, &(PanelEvent){.kind = PANEL_RELEASE, .x = to_x, .y = y});
    draw();
}

static const char *param_text(const char *name) {
    Error err;
    return params_find(&scene_context(player_scene(transport.player))->params, name, &err)->text;
}

static void assert_shows(int red, int green) {
    draw();
    draw();
    assert_picture(player_picture(transport.player), red, green);
}

static void open_paused(const char *load, const char *update, const char *drawing) {
    save_scene(load, update, drawing);
    open_panel();
    transport_pause(&transport, true);
    draw();
}

static void step(int ticks) {
    transport_step(&transport, ticks);
    do draw();
    while (transport_busy(&transport));
}

static void fourteen_parameters_fit_a_small_window(void **state) {
    (void)state;
    open_paused("for i = 1, 14 do fx.param('p' .. i, 0, { min = 0, max = 1 }) end", "", "");
    view.width = 800, view.height = 450;
    drag(700, 799, FIRST_PARAM + 13 * ROW);
    assert_string_equal(param_text("p14"), "1");
    close_panel();
}

static void sliders_vectors_and_groups_work_as_they_look(void **state) {
    (void)state;
    open_paused("fx.param('g', 1, { min = 0, max = 9, group = 'later' }) "
                "fx.param('l', 1, { min = 1e-4, max = 100, log = true }) "
                "fx.param('v', { 1, 2, 3 }, { labels = { 'u', 'v', 'w' } })",
                "", "");
    drag(RIGHT - 5, (LEFT + RIGHT) / 2.0, FIRST_PARAM);
    assert_string_equal(param_text("l"), "0.1"); // the geometric mean
    click((LEFT + RIGHT) / 2.0, FIRST_PARAM + ROW);
    send_text(PANEL_KEY, "home");
    enter("-4");
    assert_string_equal(param_text("v"), "1,-42,3");
    drag(200, 399, FIRST_PARAM + 3 * ROW);
    assert_string_equal(param_text("g"), "9");
    click(200, FIRST_PARAM + 2 * ROW); // folds it
    drag(200, 0, FIRST_PARAM + 3 * ROW);
    assert_string_equal(param_text("g"), "9");
    close_panel();
}

static void a_button_is_pressed_once_in_each_lap_of_a_loop(void **state) {
    (void)state;
    open_paused("fx.param('go', false, { button = true })",
                "if fx.params.go then s.n, s.m = s.n + 1, fx.tick end", "");
    step(3);
    transport_set_loop(&transport, 1, 6);
    click(250, FIRST_PARAM);
    draw();
    transport_pause(&transport, false);
    for (int i = 0; i < 12; i++) draw();
    step(6 - (int)player_tick(transport.player));
    assert_shows(1, 4);
    close_panel();
}

static void save_preset_as(const char *name) {
    click(310, FIRST_ROW);
    enter(name);
}

static void a_preset_takes_a_name_and_replaces_one_only_when_told(void **state) {
    (void)state;
    open_paused("fx.param('a', 1, { min = 0, max = 9 })", "", "");
    save("wet day.preset", "rainbox preset 1\na=5\n");
    save_preset_as("../up");
    assert_starts(transport.notice.message, "a preset's name");
    save_preset_as("wet day");
    click(355, FIRST_ROW); // cancel
    click(150, FIRST_ROW);
    click(150, FIRST_PARAM);
    draw();
    assert_string_equal(param_text("a"), "5");
    drag(200, 399, FIRST_PARAM);
    save_preset_as("");    // offers the name that was loaded
    click(295, FIRST_ROW); // replace
    draw();
    Overrides saved = {0};
    Error err;
    assert_true(preset_load("wet day.preset", &saved, &err));
    assert_string_equal(overrides_get(&saved, "a"), "9");
    overrides_free(&saved);
    close_panel();
}

static size_t stored_scenes(void) {
    FolderList list;
    Error err;
    folder_list(".state/rainbox/tuned", &list, &err);
    size_t count = list.count;
    folder_list_free(&list);
    return count;
}

static void quit_and_reopen(void) {
    panel_remember(panel);
    close_panel();
    open_panel();
}

static void tuned_values_and_the_width_outlast_a_quit(void **state) {
    (void)state;
    open_paused("fx.param('a', 1, { min = 0, max = 9 })", "", "");
    quit_and_reopen();
    assert_int_equal(stored_scenes(), 0);
    drag(200, 399, FIRST_PARAM);
    for (int run = 0; run < 2; run++) quit_and_reopen(); // an offer that is passed over stays
    assert_string_equal(param_text("a"), "1");
    click(295, FIRST_ROW); // restore
    draw();
    assert_string_equal(param_text("a"), "9");
    quit_and_reopen();
    click(355, FIRST_ROW); // forget
    draw();
    assert_string_equal(param_text("a"), "1");
    assert_int_equal(stored_scenes(), 0);

    assert_false(panel_covers(panel, 45, 30));
    drag(90, 40, 30);
    quit_and_reopen();
    draw();
    assert_true(panel_covers(panel, 45, 30));
    assert_false(panel_covers(panel, 30, 30));
    close_panel();
}

static void an_edit_to_the_state_holds_and_marks_the_run(void **state) {
    (void)state;
    open_paused("s.v = fx.vec2()", "s.m = s.v.y", "");
    click(TAB_STATE, TABS_Y);
    click(300, FIRST_ROW + 2 * ROW); // fx.state, m, n
    enter("print");
    assert_shows(0, 0);
    assert_null(player_replay_difference(transport.player));
    click(300, FIRST_ROW + 2 * ROW);
    enter("6 * 7");
    click(300, FIRST_ROW + 3 * ROW);
    enter("1, 8");
    step(1);
    assert_shows(42, 8);
    assert_non_null(strstr(player_replay_difference(transport.player), "fx.state was edited"));
    close_panel();
}

static void a_large_state_is_browsed_and_edited_without_being_copied(void **state) {
    (void)state;
    save_scene("s.l = {} for i = 1, 20000 do s.l['k' .. i] = { i } end", "s.n = s.l.k10[1]", "");
    open_panel();
    click(TAB_STATE, TABS_Y);
    click(200, FIRST_ROW + ROW); // l, whose keys start k1, k10
    draw();
    click(200, FIRST_ROW + 3 * ROW);
    draw();
    click(300, FIRST_ROW + 4 * ROW);
    enter("77");
    assert_shows(77, 0);
    assert_in_range(panel->scratch.capacity, 1, 20000); // all of it would take 20 times that
    close_panel();
}

static void the_prompt_reaches_locals_and_only_a_change_marks_the_run(void **state) {
    (void)state;
    open_paused("local gain = 1 local function grow() s.m = s.m + gain end", "grow()", "");
    click(TAB_LUA, TABS_Y);
    enter("gain + state[\"n\"]");
    enter("not lua");
    assert_null(player_replay_difference(transport.player));
    enter("gain = 10 state.n = vec2(3, 4):length()");
    send_text(PANEL_KEY, "up");
    enter(" + s.n");
    step(2);
    assert_shows(10, 20);
    assert_non_null(strstr(player_replay_difference(transport.player), "prompt"));
    close_panel();
}

// Swaps a line of Lua for the first line of its answer.
static int ask_prompt(lua_State *L) {
    Error *line = lua_touserdata(L, 1);
    lua_newtable(L);
    lua_pushstring(L, line->message);
    lua_setfield(L, -2, "text");
    prompt_answer(L, lua_gettop(L));
    lua_getfield(L, -1, "output");
    lua_rawgeti(L, -1, 1);
    error_set(line, "%s", lua_tostring(L, -1));
    return 0;
}

static void the_prompt_shows_values_what_was_printed_and_errors(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1 + 1, 'a', nil", "2, \"a\", nil"},
        {"{ 5, k = { { 1 } }, [true] = vec2(1, 2) }", "{ 5, k = { {…} }, [true] = vec2(1, 2) }"},
        {"fx.params", "{ a = 3 }"},
        {"for i = 7, 9 do print(i, 'x') end", "7\tx"},
        {"error('no')", "prompt:1: no"},
    };
    open_paused("fx.param('a', 3)", "", "");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Error line;
        Failure failure;
        error_set(&line, "%s", cases[i][0]);
        assert_true(scene_run_tool(player_scene(transport.player), ask_prompt, &line, NULL,
                                   LIMIT_CALLBACK_TIME, &failure));
        assert_string_equal(line.message, cases[i][1]);
    }
    close_panel();
}

static void a_swapped_target_shows_its_tick_and_each_pass_is_listed_once(void **state) {
    (void)state;
    save_scene(
        "local a, b = fx.texture.new{ size = 1 }, fx.texture.new{ size = 1 }",
        "fx.pass{ target = a, clear = { fx.tick / 255, 0, 0 } } a:swap(b)",
        "fx.pass{ target = { fx.texture.new{ size = 1 }, b }, name = 'two', clear = { 0, 1, 0 } }");
    open_panel();
    draw();
    transport_pause(&transport, true);
    click(TAB_PASSES, TABS_Y);
    static const int steps[] = {1, 5, -1, 200, -1, -1, -1, -1, 1, -22, -60};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        draw();
        step(steps[i]);
        const MeteredPass *passes = transport.meters.passes;
        assert_int_equal(transport.meters.pass_count, 3);
        assert_string_equal(passes[0].profile.name, "update pass 1");
        assert_string_equal(passes[1].profile.name, "pass 1");
        assert_picture(passes[0].profile.targets[0], (int)player_tick(transport.player), 0);
        assert_picture(passes[2].profile.targets[1], 0, 255);
    }
    close_panel();
}

static void a_flight_turns_where_it_stands_and_is_recorded(void **state) {
    (void)state;
    open_paused("local camera = fx.camera{ position = { 0, 0, 4 } }", "", "camera:view()");
    flight_switch(&transport, &view, true);
    assert_true(view.flying);
    // Through the target and as far again, a quarter turn to the right, and then up and on.
    flight_steer(transport.player, (double[]){0, 0}, (double[]){0, 0, 2});
    flight_steer(transport.player, (double[]){M_PI / 2, 0}, (double[]){0, 0.25, 0.5});
    flight_copy_camera(&transport);
    static const char copied[] =
        "copied fx.camera { position = { 2, 1, -4 }, target = { 6, 1, -4 }, fov = 50 }";
    assert_string_equal(transport.notice.message, copied);

    Buffer text = {0};
    Journal again;
    Error err;
    Failure failure;
    recording_format(player_journal(transport.player), &text);
    assert_starts(text.data, "rainbox recording 2\n");
    assert_true(recording_parse(text.data, text.size, "flight", &again, &err));
    Player *replay = player_create(&(PlayerDesc){.path = "scene.lua", .recording = &again});
    assert_true(player_start(replay, &failure));
    Orbit flown = player_orbit(transport.player), replayed = player_orbit(replay);
    assert_memory_equal(&flown, &replayed, sizeof flown);
    player_destroy(replay);
    journal_free(&again);
    buffer_free(&text);
    close_panel();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(fourteen_parameters_fit_a_small_window),
        WORKSHOP_TEST(sliders_vectors_and_groups_work_as_they_look),
        WORKSHOP_TEST(a_button_is_pressed_once_in_each_lap_of_a_loop),
        WORKSHOP_TEST(a_preset_takes_a_name_and_replaces_one_only_when_told),
        WORKSHOP_TEST(tuned_values_and_the_width_outlast_a_quit),
        WORKSHOP_TEST(an_edit_to_the_state_holds_and_marks_the_run),
        WORKSHOP_TEST(a_large_state_is_browsed_and_edited_without_being_copied),
        WORKSHOP_TEST(the_prompt_reaches_locals_and_only_a_change_marks_the_run),
        WORKSHOP_TEST(the_prompt_shows_values_what_was_printed_and_errors),
        WORKSHOP_TEST(a_swapped_target_shows_its_tick_and_each_pass_is_listed_once),
        WORKSHOP_TEST(a_flight_turns_where_it_stands_and_is_recorded),
    };
    return cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
}
