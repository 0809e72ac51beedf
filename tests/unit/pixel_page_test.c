#include "workshop.h"

#include "editor/panel/panel.h"
#include "editor/panel/panel_host.h"
#include "os/clock.h"

enum { WIDTH = 1000, HEIGHT = 500, PIXEL_TAB_X = 958, TABS_Y = 45, BADGE_Y = 432 };

static Transport transport;
static PanelView view;
static Panel *panel;

static int ignore_report(const Failure *failure) { return failure->usage; }

// The scene is 8 pixels square, so each fills 62.5 of the window's, from x = 250.
static void open_panel(void) {
    save_scene("local ramp = fx.shader{ fragment = 'ramp.frag' }", "s.n = s.n + 1",
               "fx.pass():fill(ramp)");
    assert_true(transport_open(
        &transport, &(TransportDesc){.player = create_player(true), .report = ignore_report}));
    view = (PanelView){.width = WIDTH, .height = HEIGHT, .scale = 1, .shown = true};
    panel = panel_create(&transport, &view);
}

static void open_ramp(const char *root_of) {
    save("ramp.frag",
         "out vec4 color;\nvoid main() {\n    float ramp = sqrt(%s);\n"
         "    color = vec4(0.0, 0.0, 1.0 + ramp, 1.0);\n}\n",
         root_of);
    open_panel();
}

static void close_panel(void) {
    panel_destroy(panel);
    transport_close(&transport);
}

static Texture *draw(void) {
    transport_update(&transport, 1.0 / 60);
    return panel_draw(panel);
}

static void click(double x, double y) {
    panel_send(panel, &(PanelEvent){.kind = PANEL_PRESS, .x = x, .y = y});
    panel_send(panel, &(PanelEvent){.kind = PANEL_RELEASE, .x = x, .y = y});
    draw();
}

static int red_at(int x, int y) {
    Image image;
    Error err;
    float found[4];
    assert_true(texture_read(draw(), 0, 0, &image, &err));
    image_pixel(&image, x, y, found);
    image_free(&image);
    return (int)(255 * found[0] + 0.5F);
}

static void a_click_pauses_and_a_variable_shows_over_the_frame(void **state) {
    (void)state;
    open_ramp("gl_FragCoord.x / 8.0");
    click(PIXEL_TAB_X, TABS_Y);
    click(600, 400);
    assert_true(transport.paused);
    int64_t tick = player_tick(transport.player);
    assert_int_equal(red_at(530, 400), 0);
    click(800, 90);                          // the draw
    click(100, 270);                         // its first variable
    assert_int_equal(red_at(530, 400), 191); // 255 sqrt(4.5 / 8)
    assert_int_equal(red_at(280, 400), 64);  // 255 sqrt(0.5 / 8)
    assert_int_equal(player_tick(transport.player), tick);
    close_panel();
}

// `v` shows over the frame, in fifths, and so tells which step the card is at.
static void steps_go_over_into_and_out_of_calls(void **state) {
    (void)state;
    enum { BACK = 40, OVER = 84, INTO = 128, OUT = 172 };
    static const int moves[][2] = {{BACK, 3}, {BACK, 1}, {OVER, 3}, {BACK, 1}, {INTO, 2},
                                   {OVER, 4}, {OUT, 3},  {OVER, 5}, {OVER, 5}};
    save("ramp.frag", "out vec4 color;\nfloat twice(float v) {\n v *= 2.0;\n return v;\n}\n"
                      "void main() {\n float v = 0.2;\n v = twice(0.4) - v;\n"
                      " color = vec4(0.0, 0.0, v += 0.4, 1.0);\n}\n");
    open_panel();
    click(PIXEL_TAB_X, TABS_Y);
    click(600, 400);
    click(800, 90);
    click(100, 270);
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++) {
        click(moves[i][0], 52);
        assert_int_equal(red_at(600, 420), 51 * moves[i][1]);
    }
    close_panel();
}

static void look_now(void) {
    draw();
    panel->nan_watch.next_s = 0;
    draw();
    draw();
}

static void a_nan_raises_a_badge_that_leads_to_it(void **state) {
    (void)state;
    open_ramp("4.0 - gl_FragCoord.x");
    look_now();
    assert_true(panel_covers(panel, 100, BADGE_Y));
    click(100, BADGE_Y);
    assert_true(transport.paused);
    click(100, 270);
    assert_int_equal(red_at(600, 400), 255); // magenta
    assert_int_equal(red_at(470, 400), 180); // 255 sqrt(4 - 3.5)
    close_panel();
}

static void nothing_is_raised_without_a_nan_or_logged_without_the_panel(void **state) {
    (void)state;
    open_ramp("gl_FragCoord.x");
    look_now();
    assert_false(panel_covers(panel, 100, BADGE_Y));
    assert_true(panel->nan_watch.next_s > clock_seconds());
    view.shown = false;
    panel->nan_watch.next_s = 0;
    draw();
    assert_null(draw_log_end());
    close_panel();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_click_pauses_and_a_variable_shows_over_the_frame),
        WORKSHOP_TEST(steps_go_over_into_and_out_of_calls),
        WORKSHOP_TEST(a_nan_raises_a_badge_that_leads_to_it),
        WORKSHOP_TEST(nothing_is_raised_without_a_nan_or_logged_without_the_panel),
    };
    return cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
}
