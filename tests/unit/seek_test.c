// Checkpoints: a seek gives what a replay gives, at less cost.
#include "workshop.h"

#include "base/random.h"
#include "editor/transport.h"
#include "scene/survey.h"

#include <math.h>

static Failure failure;

#define assert_ok(call)                                     \
    do {                                                    \
        if (!(call)) fail_msg("%s", failure.error.message); \
    } while (0)

static const double MIB = 1 << 20;
static const char COUNT[] = "s.n = fx.tick % 200";

// `t` is a texture, made with the options given, to which `add(t, amount)` adds 255ths.
#define CANVAS(options)                                                                      \
    "local t = fx.texture.new{ format = 'r32f', " options " } "                              \
    "local adder = fx.shader{ blend = 'add', fragment = "                                    \
    "'uniform float k; out vec4 c; void main() { c = vec4(k / 255.0); }' } "                 \
    "local shower = fx.shader{ blend = 'add', fragment = 'uniform sampler2D t; out vec4 c; " \
    "void main() { c = vec4(0, texelFetch(t, ivec2(0), 0).r, 0, 0); }' } "                   \
    "local function add(to, k) fx.pass{ target = to }:fill(adder, { k = k }) end "           \
    "local function show(t) fx.pass{}:fill(shower, { t = t }) end "

static Player *start_at(bool live, int64_t tick) {
    Player *player = create_player(live);
    assert_ok(player_start(player, &failure));
    assert_ok(player_seek(player, tick, &failure));
    return player;
}

static Texture *draw(Player *player) {
    Frame frame = {.time = (double)player_tick(player) / TICKS_PER_SECOND};
    Texture *picture = player_draw(player, frame, &failure);
    assert_ok(picture);
    return picture;
}

static void play(Player *player, int ticks) {
    for (int i = 0; i < ticks; i++) {
        assert_ok(player_seek(player, player_tick(player) + 1, &failure));
        draw(player);
    }
}

static int64_t ticks_to_seek(Player *player, int64_t tick) {
    int64_t before = player_seek_counts(player).ticks;
    assert_ok(player_seek(player, tick, &failure));
    return player_seek_counts(player).ticks - before;
}

static void rest(Player *player) {
    while (player_has_chores(player, true)) player_do_chores(player, true, 1);
}

static void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("'%s' must hold '%s'", text, part);
}

static void assert_warns_once(Player *player, const char *part, const char *mend) {
    Error warning;
    if (!player_take_warning(player, &warning)) fail_msg("no warning of %s", part);
    assert_holds(warning.message, part);
    assert_holds(warning.message, mend);
    assert_false(player_take_warning(player, &warning));
}

static void assert_silent(Player *player) {
    Error warning;
    if (player_take_warning(player, &warning)) fail_msg("%s", warning.message);
}

// Random runs

typedef struct {
    const char *load, *update, *draw;
} Part;

// Each may use `K`, which a save changes. The first ones keep the rules.
enum { TIDY_PARTS = 10 };
static const Part PARTS[] = {
    {"", "s.n = (s.n + math.random(K)) % 256", ""},
    {"s.list = s.list or {} local list = s.list",
     "list[#list + 1] = { p = fx.vec3(fx.tick, K, 0) } if #list > 5 then table.remove(list, 1) end "
     "for _, item in ipairs(list) do item.p.z = item.p.z + item.p.y end",
     ""},
    {CANVAS("size = 2, keep = 'sum'"), "add(t, math.random() / K)", "show(t)"},
    {CANVAS(
         "scale = 1, keep = 'front'") "local back = fx.texture.new{ format = 'r32f', scale = 1 }",
     "fx.pass{ target = back, clear = { fx.tick / 999, 0, 0 } } add(back, K) t:swap(back)",
     "show(t)"},
    {"", "if fx.input.down('a') then s.m = (s.m + fx.params.p) % 99 end s.at = fx.input.mouse", ""},
    {"local Dot = fx.class('Dot') function Dot:move() self.x = self.x + K end s.dots = s.dots or "
     "{}",
     "if fx.tick % 9 == 0 then s.dots[setmetatable({ x = 0 }, Dot)] = true end s.order = 0 "
     "for dot in pairs(s.dots) do dot:move() s.order = (s.order * 3 + dot.x) % 1009 "
     "if dot.x > 99 then s.dots[dot] = nil end end",
     ""},
    {"local width = fx.width s.loads = (s.loads or 0) + 1", "s.w = (s.w or 0) + width", ""},
    {CANVAS("size = 1") "local drawn_for", "",
     "if drawn_for ~= fx.tick // 40 then drawn_for = fx.tick // 40 "
     "fx.pass{ target = t, clear = { drawn_for / 99, 0, 0 } } end show(t)"},
    {CANVAS("scale = 0.5"), "", "fx.pass{ target = t, clear = { s.n / 999, 0, 0 } } show(t)"},
    {"local level", "level = fx.tick * K s.level = level", ""},

    {"local count = 0", "count = count + K if count % 50 == 0 then s.m = s.m + 1 end", ""},
    {"total = 0", "total = total + 1 s.total = total", ""},
    {"local memory = { at = fx.vec2(0, 0) }",
     "if fx.tick % 70 == 0 then s.late = memory.at.x memory.at.x = fx.tick end", ""},
    {"local eye = fx.camera{ position = { 0, 0, 1 }, target = { 0, 0, 0 } }",
     "eye.fov = eye.fov % 90 + 1 s.fov = eye.fov", ""},
    {CANVAS("size = 1"), "add(t, 0.25)", "show(t)"},
    {CANVAS("size = 1"), "", "add(t, 3) show(t)"},
    {CANVAS("size = 1, keep = 'trail'"), "", "add(t, 3) show(t)"},
    {"local next_beat = coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i) end end)",
     "s.beat = next_beat()", ""},
};
enum { PART_COUNT = sizeof PARTS / sizeof *PARTS };

static void save_parts(unsigned chosen, int k) {
    Buffer text = {0};
    buffer_format(&text,
                  "local s, K, updates, draws = fx.state{ n = 0, m = 0 }, %d, {}, {}\n"
                  "fx.param('p', 1)\n",
                  k);
    for (int i = 0; i < PART_COUNT; i++)
        if (chosen >> i & 1)
            buffer_format(&text,
                          "do %s\ntable.insert(updates, function() %s end)\n"
                          "table.insert(draws, function() %s end) end\n",
                          PARTS[i].load, PARTS[i].update, PARTS[i].draw);
    save("scene.lua",
         "%sfunction fx.update() for _, f in ipairs(updates) do f() end end\n"
         "function fx.draw() fx.pass{ clear = { s.n / 255, 0, s.m / 255 } }\n"
         "for _, f in ipairs(draws) do f() end end\n-- %*s\n",
         text.data, k, "");
    buffer_free(&text);
}

// The reference is a new player, which has no checkpoints, and replays the journal.
static void assert_as_replayed(Player *player, int seed) {
    Player *replay = player_create(
        &(PlayerDesc){.path = "scene.lua", .recording = player_journal(player), .live = true});
    double budget = limit_get(LIMIT_CHECKPOINT_MEMORY);
    limit_set(LIMIT_CHECKPOINT_MEMORY, 1);
    assert_ok(player_seek(replay, player_tick(player), &failure));
    limit_set(LIMIT_CHECKPOINT_MEMORY, budget);
    assert_int_equal(player_seek_counts(replay).checkpoints, 0);
    Scene *a = player_scene(player), *b = player_scene(replay);
    if (survey_state(a) != survey_state(b) || survey_kept_pixels(a) != survey_kept_pixels(b) ||
        survey_pixels(player_picture(player)) != survey_pixels(player_picture(replay)))
        fail_msg("seed %d differs from its replay at tick %d", seed, (int)player_tick(player));
    player_destroy(replay);
}

static int below(Random *random, int64_t count) {
    return (int)(random_next(random) % (uint64_t)count);
}

static void act(Player *player, Random *random, unsigned parts, int *k) {
    char text[8];
    switch (below(random, 9)) {
    case 0: player_key(player, input_key("a"), below(random, 2)); break;
    case 1: player_mouse(player, below(random, 9) / 8.0, 0.5); break;
    case 2:
        snprintf(text, sizeof text, "%d", below(random, 9));
        assert_ok(player_set_param(player, "p", text, &failure));
        break;
    case 3: assert_ok(player_resize(player, 4 + 2 * below(random, 4), 6, &failure)); break;
    case 4:
        save_parts(parts, ++*k);
        assert_ok(player_reload(player, below(random, 2), &failure));
        if (below(random, 2)) rest(player);
        break;
    case 5: // a seek that is given up
        player_aim(player, below(random, player_tick(player) + 1), false);
        for (int i = below(random, 4); i > 0; i--) assert_ok(player_pursue(player, 0, &failure));
        if (player_seeking(player, NULL, NULL)) player_preview(player);
        player_stop_seeking(player);
        break;
    default: assert_ok(player_seek(player, player_tick(player) + below(random, 60), &failure));
    }
    play(player, 1 + below(random, 12));
}

static void a_seek_gives_the_bytes_of_a_replay(void **state) {
    (void)state;
    const char *asked = getenv("SEEK_SEEDS");
    int seeds = asked ? (int)strtol(asked, NULL, 10) : 16, tidy_seeks = 0, tidy_jumps = 0;
    for (int seed = 0; seed < seeds; seed++) {
        Random random = random_seeded((uint64_t)seed, 0);
        bool tidy = seed % 2 == 0, roomy = seed % 8 != 6;
        unsigned parts = (unsigned)below(&random, 1 << TIDY_PARTS);
        if (!tidy) parts |= 1U << (TIDY_PARTS + seed / 2 % (PART_COUNT - TIDY_PARTS));
        limit_set(LIMIT_CHECKPOINT_MEMORY, roomy ? 256 * MIB : 0.15 * MIB);
        int k = 2;
        save_parts(parts, k);
        Player *player = start_at(true, 30);
        for (int round = 0; round < 5; round++) {
            for (int i = 0; i < 3; i++) act(player, &random, parts, &k);
            int64_t jumps = player_seek_counts(player).jumps, now = player_tick(player);
            assert_ok(player_seek(player, now - 1 - below(&random, now / 2 + 1), &failure));
            assert_as_replayed(player, seed);
            tidy_seeks += tidy;
            tidy_jumps += tidy && player_seek_counts(player).jumps > jumps;
            for (Error warning; tidy && player_take_warning(player, &warning);)
                assert_holds(warning.message, "the replay differs");
        }
        player_destroy(player);
    }
    limit_set(LIMIT_CHECKPOINT_MEMORY, 256 * MIB);
    assert_true(2 * tidy_jumps > tidy_seeks);
}

// Cost

static void a_step_back_runs_few_ticks_and_loads_nothing(void **state) {
    (void)state;
    save_scene("", COUNT, "");
    Player *player = start_at(true, 6000);
    for (int64_t tick = 5999; tick > 5990; tick--)
        assert_in_range(ticks_to_seek(player, tick), 1, 60);
    assert_picture(player_picture(player), 5991 % 200, 0);
    assert_in_range(ticks_to_seek(player, 1000), 1, 600);
    assert_in_range(ticks_to_seek(player, 5990), 1, 60);
    assert_picture(player_picture(player), 5990 % 200, 0);
    assert_int_equal(player_seek_counts(player).loads, 1);
    player_destroy(player);
}

static void a_small_budget_keeps_the_nearest_and_a_loops_start(void **state) {
    (void)state;
    save_scene(CANVAS("size = 128, keep = 'sum'"),
               "s.n = fx.tick % 200 "
               "if fx.tick % 8 == 0 then add(t, 1) end",
               "show(t)");
    limit_set(LIMIT_CHECKPOINT_MEMORY, 0.75 * MIB); // about 11 copies of the texture
    Player *player = start_at(true, 0);
    player_pin(player, 333);
    for (int tick = 1; tick <= 2000; tick++) {
        assert_ok(player_seek(player, tick, &failure));
        assert_true((double)player_seek_counts(player).bytes <= 0.75 * MIB);
    }
    assert_in_range(player_seek_counts(player).checkpoints, 6, 13);
    assert_in_range(ticks_to_seek(player, 1999), 1, 100);
    assert_int_equal(ticks_to_seek(player, 333), 1);
    assert_picture(player_picture(player), 133, 333 / 8);
    limit_set(LIMIT_CHECKPOINT_MEMORY, 256 * MIB);
    player_destroy(player);
}

static void a_budget_too_small_for_one_checkpoint_says_so(void **state) {
    (void)state;
    save_scene(CANVAS("size = 256, keep = 'sum'"), "add(t, 1)", "show(t)");
    limit_set(LIMIT_CHECKPOINT_MEMORY, 0.125 * MIB);
    Player *player = start_at(true, 30);
    assert_int_equal(ticks_to_seek(player, 29), 29);
    assert_warns_once(player, "0.125 MiB", "--limit checkpoint_memory=SIZE");
    assert_int_equal(ticks_to_seek(player, 28), 28);
    assert_picture(player_picture(player), 0, 28);
    assert_silent(player);
    limit_set(LIMIT_CHECKPOINT_MEMORY, 256 * MIB);
    player_destroy(player);
}

// The first frame comes before the run's first seek, and draws what later frames count on.
static void what_is_drawn_once_is_kept_once(void **state) {
    (void)state;
    save_scene(CANVAS("size = 256") "local drawn", COUNT,
               "if not drawn then drawn = true add(t, 9) end show(t)");
    Player *player = start_at(true, 3000);
    play(player, 20);
    assert_in_range(player_seek_counts(player).bytes, 0.25 * MIB, 0.75 * MIB);
    assert_in_range(ticks_to_seek(player, 2100), 1, 600);
    assert_picture(player_picture(player), 100, 9);
    player_destroy(player);
}

// The checkpoint at tick 40 takes the cache for a target that every frame draws.
static void a_cache_that_a_checkpoint_left_out_is_noticed(void **state) {
    (void)state;
    save_scene(CANVAS("size = 1") "local drawn_for", COUNT,
               "if drawn_for ~= fx.tick // 40 then drawn_for = fx.tick // 40 "
               "fx.pass{ target = t, clear = { (7 + drawn_for) / 255, 0, 0 } } end show(t)");
    Player *player = start_at(true, 0);
    player_pin(player, 41);
    play(player, 70);
    assert_in_range(ticks_to_seek(player, 41), 2, 42);
    assert_picture(player_picture(player), 41, 8);
    assert_int_equal(ticks_to_seek(player, 42) + ticks_to_seek(player, 41), 2);
    assert_picture(player_picture(player), 41, 8);
    assert_silent(player);
    player_destroy(player);
}

static void checkpoints_refill_in_idle_time_after_a_save(void **state) {
    (void)state;
    save_scene("", COUNT, "");
    Player *player = start_at(true, 2000);
    save_scene("", "s.n = fx.tick % 200 s.m = 7", "");
    assert_ok(player_reload(player, false, &failure));
    assert_int_equal(player_seek_counts(player).checkpoints, 0);
    rest(player);
    assert_picture(player_picture(player), 0, 0);
    assert_in_range(ticks_to_seek(player, 1999), 1, 60);
    assert_picture(player_picture(player), 199, 7);
    player_destroy(player);
}

static void a_test_gains_from_its_second_seek_back(void **state) {
    (void)state;
    save_scene("local frames = 0", COUNT,
               "frames = frames + 1 fx.pass{ clear = { s.n / 255, frames / 255, 0 } }");
    Player *player = start_at(false, 2000);
    assert_int_equal(player_seek_counts(player).checkpoints, 0);
    assert_int_equal(ticks_to_seek(player, 1999), 1999);
    play(player, 50);
    assert_in_range(ticks_to_seek(player, 2040), 41, 100); // from before the first frame
    assert_picture(draw(player), 40, 1);
    player_destroy(player);
}

static void a_seek_that_is_stopped_or_fails_leaves_the_run_as_it_was(void **state) {
    (void)state;
    save_scene("", "s.n = s.n + 1", "assert(fx.tick ~= 50)");
    Player *player = start_at(true, 100);
    player_aim(player, 70, false);
    assert_ok(player_pursue(player, 0, &failure));
    assert_int_equal(player_seek_counts(player).jumps, 1);
    player_stop_seeking(player);
    assert_picture(draw(player), 100, 0);
    assert_false(player_seek(player, 50, &failure));
    assert_int_equal(player_tick(player), 100);
    assert_picture(draw(player), 100, 0);
    player_destroy(player);
}

// Warnings

static void hidden_state_is_named_once_and_falls_back_to_a_replay(void **state) {
    (void)state;
    static const char *const cases[][5] = {
        {"local count = 0", "count = count + 1 s.m = count", "", "scene.lua:3: the local 'count'",
         "Move it into fx.state"},
        {"local wait = 0", "wait = wait + 1", "", "the local 'wait'", "Move it into fx.state"},
        {"beats = 0", "beats = beats + 1 s.m = beats", "", "the global 'beats'", "fx.state"},
        {"local sim = { ball = { y = 0 } }", "sim.ball.y = sim.ball.y + 1 s.m = sim.ball.y", "",
         "the local 'sim.ball.y'", "fx.state"},
        {"local count do local i = 0 function count() i = i + 1 return i end end", "s.m = count()",
         "", "scene.lua:2: the local 'i'", "fx.state"},
        {CANVAS("size = 1"), "add(t, 1)", "show(t)", "the local 't'", "keep = \"name\""},
        {"local step = coroutine.wrap(function() repeat s.m = s.m + 1 until coroutine.yield() end)",
         "step()", "", "scene.lua:2: a coroutine", "fx.state"},
        {"", "", "s.k = (s.k or 0) + 1", "fx.draw changes fx.state", "fx.update"},
        {CANVAS("size = 1, keep = 't'"), "s.m = fx.tick", "add(t, 1)", "a kept texture",
         "fx.update"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        save_scene(cases[i][0], cases[i][1], cases[i][2]);
        Player *player = start_at(true, 100);
        assert_silent(player);
        assert_true(ticks_to_seek(player, 99) >= 99);
        assert_picture(player_picture(player), 0, i == 1 || i == 7 ? 0 : 99);
        assert_warns_once(player, cases[i][3], cases[i][4]);
        assert_int_equal(ticks_to_seek(player, 98), 98);
        assert_silent(player);
        save_scene("", "s.m = fx.tick", ""); // mended
        assert_ok(player_reload(player, false, &failure));
        rest(player);
        assert_in_range(ticks_to_seek(player, 97), 1, 60);
        player_destroy(player);
    }
}

static void a_replay_that_differs_from_the_run_says_so(void **state) {
    (void)state;
    static const char *const loads[] = {
        "local function beat() s.n = s.n + 1 end",
        "local beat = coroutine.wrap(function() while true do s.n = s.n + 1 "
        "for _ = 1, 120 do coroutine.yield() end end end)",
    };
    for (int restarts = 0; restarts < 2; restarts++) {
        save_scene(loads[restarts], "beat()", "");
        Player *player = start_at(true, 10);
        for (int i = 0; i < 3; i++) {
            assert_ok(player_reload(player, true, &failure));
            play(player, 5);
        }
        assert_silent(player);
        assert_ok(player_seek(player, 27, &failure));
        assert_picture(player_picture(player), restarts ? 1 : 27, 0);
        Error warning;
        assert_int_equal(player_take_warning(player, &warning), restarts); // of the coroutine
        if (restarts)
            assert_warns_once(player, "the replay differs from the run by tick 11", "save");
        assert_silent(player);
        player_destroy(player);
    }
}

static void a_run_that_was_marked_says_why_its_replay_differs(void **state) {
    (void)state;
    save_scene("", COUNT, "");
    Player *player = start_at(true, 100);
    player_mark_unreplayable(player, "fx.state was edited");
    assert_non_null(player_replay_difference(player));
    play(player, 20);
    rest(player);
    assert_silent(player);
    assert_in_range(ticks_to_seek(player, 119), 1, 60);
    assert_warns_once(player, "the replay differs", "fx.state was edited at tick 100");
    assert_null(player_replay_difference(player));
    player_destroy(player);
}

// The window

static int refuse_report(const Failure *reported) {
    fail_msg("%s", reported->error.message);
    return 0;
}

static void a_loops_lap_runs_only_its_own_ticks(void **state) {
    (void)state;
    save_scene("", COUNT, "");
    Transport transport;
    TransportDesc desc = {create_player(true), refuse_report, .first_tick = 3020};
    assert_true(transport_open(&transport, &desc));
    transport_set_loop(&transport, 3003, 3013);
    int64_t ticks = 0;
    for (int lap = 0; lap < 3; lap++) {
        ticks = player_seek_counts(transport.player).ticks;
        do transport_update(&transport, 1.0 / 60);
        while (player_tick(transport.player) != 3003);
        do transport_update(&transport, 1.0 / 60);
        while (player_tick(transport.player) != 3013);
    }
    assert_int_equal(player_seek_counts(transport.player).ticks - ticks, 11);
    transport_close(&transport);
}

static void a_seek_under_way_can_show_its_frame(void **state) {
    (void)state;
    save_scene("", "s.n = s.n + 1", "");
    Player *player = start_at(true, 200);
    player_aim(player, 50, false);
    assert_ok(player_pursue(player, 0, &failure));
    int64_t reached;
    assert_true(player_seeking(player, &reached, NULL));
    assert_true(player_preview(player));
    assert_picture(player_picture(player), (int)reached, 0);
    assert_ok(player_pursue(player, INFINITY, &failure));
    assert_picture(player_picture(player), 50, 0);
    player_destroy(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WORKSHOP_TEST(a_seek_gives_the_bytes_of_a_replay),
        WORKSHOP_TEST(a_step_back_runs_few_ticks_and_loads_nothing),
        WORKSHOP_TEST(a_small_budget_keeps_the_nearest_and_a_loops_start),
        WORKSHOP_TEST(a_budget_too_small_for_one_checkpoint_says_so),
        WORKSHOP_TEST(what_is_drawn_once_is_kept_once),
        WORKSHOP_TEST(a_cache_that_a_checkpoint_left_out_is_noticed),
        WORKSHOP_TEST(checkpoints_refill_in_idle_time_after_a_save),
        WORKSHOP_TEST(a_test_gains_from_its_second_seek_back),
        WORKSHOP_TEST(a_seek_that_is_stopped_or_fails_leaves_the_run_as_it_was),
        WORKSHOP_TEST(hidden_state_is_named_once_and_falls_back_to_a_replay),
        WORKSHOP_TEST(a_replay_that_differs_from_the_run_says_so),
        WORKSHOP_TEST(a_run_that_was_marked_says_why_its_replay_differs),
        WORKSHOP_TEST(a_loops_lap_runs_only_its_own_ticks),
        WORKSHOP_TEST(a_seek_under_way_can_show_its_frame),
    };
    return cmocka_run_group_tests(tests, workshop_open_gl, workshop_close_gl);
}
