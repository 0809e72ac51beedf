// fx.class, and the manual's ways of keeping things through a save.
#include "workshop.h"

#include "scene/survey.h"

static Failure failure;
static Buffer manual;

#define assert_ok(call)                                     \
    do {                                                    \
        if (!(call)) fail_msg("%s", failure.error.message); \
    } while (0)

// Each declares `Dot` with a function `new`, and gives `methods` to put its methods in.
static const char *const STYLES[] = {
    "local Dot = fx.class('Dot') local methods = Dot "
    "local function new() return setmetatable({}, Dot) end ",
    // As classic has it: the class is the metatable, and has one of its own.
    "local Object = {} Object.__index = Object local Dot = setmetatable({}, Object) "
    "Dot.__index = Dot assert(fx.class('Dot', Dot) == Dot) local methods = Object "
    "local function new() return setmetatable({}, Dot) end ",
    // As middleclass has it: the metatable lies apart, and an instance refers to its class.
    "local methods = {} methods.__index = methods "
    "local Dot = fx.class('Dot', setmetatable({ __instanceDict = methods }, { __call = print })) "
    "local function new() return setmetatable({ class = Dot }, methods) end ",
};

static void save_dots(const char *style, int speed) {
    char load[1024];
    snprintf(load, sizeof load,
             "%s function methods:move() self.x = (self.x or 0) + %d return self.x end "
             "s.dots = s.dots or { { new() }, [new()] = true, kinds = { [Dot] = Dot } } "
             "s.same = s.same or s.dots[1][1]",
             style, speed);
    save_scene(load,
               "s.n = s.dots[1][1]:move() assert(s.same == s.dots[1][1]) "
               "assert(s.dots.kinds[Dot] == Dot and (s.same.class or Dot) == Dot) "
               "for key in pairs(s.dots) do if type(key) == 'table' then s.m = key:move() end end",
               "");
}

static Player *start_at(int64_t tick) {
    Player *player = create_player(true);
    assert_ok(player_start(player, &failure));
    assert_ok(player_seek(player, tick, &failure));
    return player;
}

static void instances_get_the_new_methods_on_a_save(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof STYLES / sizeof *STYLES; i++) {
        save_dots(STYLES[i], 1);
        Player *player = start_at(10);
        save_dots(STYLES[i], 20);
        assert_ok(player_reload(player, true, &failure));
        assert_picture(player_picture(player), 30, 30);
        assert_ok(player_seek(player, 5, &failure));
        assert_picture(player_picture(player), 100, 100);
        player_destroy(player);
    }
}

static void instances_outlast_a_save_that_lacks_their_class(void **state) {
    (void)state;
    save_dots(STYLES[2], 1);
    Player *player = start_at(10);
    save_scene("", "s.n = s.same.x + 100 assert(not s.same.move)", "");
    assert_ok(player_reload(player, true, &failure));
    assert_picture(player_picture(player), 110, 10);
    save_dots(STYLES[2], 2);
    assert_ok(player_reload(player, true, &failure));
    assert_picture(player_picture(player), 12, 12);
    player_destroy(player);
}

static void mistakes_say_what_to_write(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"s.a = { setmetatable({}, {}) }", "fx.state.a[1] is a table with a metatable that has no "
                                           "name; make its class with fx.class"},
        {"fx.class('A') fx.class('A')",
         "scene.lua:2: fx.class: there is already a class named 'A'"},
        {"fx.class('B', fx.class('A'))", "setmetatable(fx.class(\"B\"), A)"},
        {"fx.class({})", "the name comes first"},
        {"fx.class(('x'):rep(65))", "1 to 64 bytes"},
        {"fx.class('A', nil)", "expected a class to name, got nil"},
        {"s.a = setmetatable({ f = print }, fx.class('A'))", "fx.state.a.f is a function"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        save_scene(cases[i][0], "", "");
        Player *player = create_player(false);
        assert_false(player_start(player, &failure));
        if (!strstr(failure.error.message, cases[i][1])) fail_msg("%s", failure.error.message);
        player_destroy(player);
    }
}

static void the_manuals_examples_survive_saves(void **state) {
    (void)state;
    static const char *const headings[] = {"### Classes", "### Timed sequences"};
    for (size_t i = 0; i < sizeof headings / sizeof *headings; i++) {
        const char *code = strstr(strstr(manual.data, headings[i]), "```lua") + strlen("```lua");
        save("scene.lua", "%.*s", (int)(strstr(code, "```") - code), code);
        Player *saved = start_at(0), *plain = start_at(300);
        uint64_t at_first = survey_state(player_scene(saved));
        for (int64_t tick = 25; tick <= 300; tick += 25) {
            assert_ok(player_reload(saved, true, &failure));
            assert_ok(player_seek(saved, tick, &failure));
        }
        assert_int_equal(survey_state(player_scene(saved)), survey_state(player_scene(plain)));
        assert_int_not_equal(survey_state(player_scene(saved)), at_first);
        assert_ok(player_seek(saved, 299, &failure));
        assert_ok(player_seek(saved, 298, &failure));
        assert_ok(!player_take_warning(saved, &failure.error));
        player_destroy(saved);
        player_destroy(plain);
    }
}

int main(void) {
    if (!file_read("docs/scenes.md", 1 << 20, &manual, &failure.error)) return 1;
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(instances_get_the_new_methods_on_a_save),
        WORKSHOP_TEST(instances_outlast_a_save_that_lacks_their_class),
        WORKSHOP_TEST(mistakes_say_what_to_write),
        WORKSHOP_TEST(the_manuals_examples_survive_saves),
    };
    int failed = cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
    buffer_free(&manual);
    return failed;
}
