#include "panel_driver.h"

#include "base/memory.h"
#include "base/random.h"

// A parameter of each kind, a target of each shape, and awkward state.
static void open_awkward_scene(void) {
    save_scene(
        "fx.param('a', 1, { min = 0, max = 9, step = 1 }) fx.param('b', 0.5, { min = 0 }) "
        "fx.param('c', true) fx.param('d', 'x', { choices = { 'x', 'y\\xff' } }) "
        "fx.param('e', { 2, 0, 0.5, 1 }) fx.param('f', { 0, 0 }, { min = 0, max = 0 }) "
        "fx.param('g', '', { help = 'a\\tb' }) "
        "fx.param('h', 1, { min = 1e-9, max = 1e9, log = true, group = '\\xff' }) "
        "fx.param('i', false, { button = true, group = '' }) "
        "fx.param('j', { 1, 2 }, { labels = { '', ('long'):rep(16) } }) "
        "s[s], s[true], s[1.5], s.q, s.t = s, 0 / 0, '\\0\\xc3', fx.quat(), { fx.mat4(), {} } "
        "local flat = fx.texture.new{ size = { 2, 1 }, format = 'r32f' } "
        "local odd = fx.shader{ fragment = 'uniform float u_zero; out vec4 c; void main() { c = "
        "vec4(uintBitsToFloat(gl_FragCoord.x < 1.0 ? 0x7fc00000u : 0xff800000u) + u_zero); }' } "
        "fx.pass{ target = flat, name = 'flat' }:fill(odd) "
        "fx.pass{ target = fx.texture.new{ size = 2, cube = true, depth = true }, face = 1, "
        "name = 'cube' }:fill(odd) "
        "fx.pass{ target = fx.texture.new{ size = { 2, 2, 3 } }, slice = 1, name = '3d' "
        "}:fill(odd) "
        "fx.pass{ target = fx.texture.new{ size = 2, format = 'depth' }, name = 'z', "
        "clear = { 0, 0, 0 } }",
        "assert(fx.params.a < 8, '\\xff' .. ('long '):rep(500))", "");
    open_panel();
}

static void the_inspector_marks_nan_and_infinity(void **state) {
    (void)state;
    open_awkward_scene();
    click(TAB_PASSES, TABS_Y);
    click(200, 108); // the first after the picture
    assert_color(draw(), 50, 200, (float[]){1, 0, 1});
    assert_color(draw(), 395, 200, (float[]){0, 1, 1});
    close_panel();
}

static void no_clicking_typing_or_size_breaks_the_panel(void **state) {
    (void)state;
    static const char *const words[] = {"backspace", "return", "escape", "7",  "é", ",",
                                        "1e999",     "left",   "delete", "up", "s"};
    Random random = random_seeded(4, 0);
    open_awkward_scene();
    for (int frame = 0; frame < 240; frame++) {
        if (frame % 15 == 0) click(127 + 46 * (frame / 15 % 6), 45);
        if (frame >= 210) { // down to nothing
            view.width = 1 + (int)(random_next(&random) % 600);
            view.height = 1 + (int)(random_next(&random) % 100);
            view.help = frame % 2;
        }
        for (int i = 0; i < 6; i++) {
            PanelEvent event = {
                .kind = (int)(random_next(&random) % 7 % 5),
                .x = view.mouse[0],
                .y = view.mouse[1],
                .notches = (double)(random_next(&random) % 5) - 2,
                .shift = random_next(&random) % 4 == 0,
            };
            snprintf(event.text, sizeof event.text, "%s",
                     event.kind >= PANEL_TEXT ? words[random_next(&random) % COUNT_OF(words)] : "");
            panel_send(panel, &event);
            if (random_next(&random) % 3) continue;
            view.mouse[0] = (double)(random_next(&random) % 440) - 20;
            view.mouse[1] = (double)(random_next(&random) % 340) + 70;
        }
        draw();
    }
    close_panel();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(the_inspector_marks_nan_and_infinity),
        WORKSHOP_TEST(no_clicking_typing_or_size_breaks_the_panel),
    };
    return cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
}
