#include "workshop.h"

#include "base/memory.h"
#include "base/random.h"
#include "player/recording.h"

static Journal parse(const char *text) {
    Journal journal;
    Error err;
    if (!recording_parse(text, strlen(text), "a.replay", &journal, &err))
        fail_msg("%s", err.message);
    return journal;
}

static const char CLEAN[] = "rainbox recording 1\nseed -7\nsize 320x180\nquality low\nticks 90\n"
                            "set look=wax\n3 down left shift\n3 mouse 0.25 0.5\n4 up left shift\n"
                            "5 wheel -2\n6 turn 0.1 0.2\n6 zoom 1\n6 pan 3 4\n7 size 64x32\n"
                            "8 set decay=0.9\n9 reset decay\n";

static void assert_formats_as(Journal journal, const char *expected) {
    Buffer text = {0};
    recording_format(&journal, &text);
    assert_string_equal(text.data, expected);
    buffer_free(&text);
    journal_free(&journal);
}

static void a_recording_holds_what_its_lines_say(void **state) {
    (void)state;
    Journal journal = parse(CLEAN);
    assert_true(journal.seed == -7 && journal.width == 320 && journal.height == 180);
    assert_true(journal.quality == QUALITY_LOW && journal.end == 90 && journal.count == 10);
    assert_string_equal(overrides_get(&journal.overrides, "look"), "wax");
    assert_int_equal(journal.events[0].key, input_key("left shift"));
    assert_true(journal.events[1].values[0] == 0.25 && journal.events[1].values[1] == 0.5);
    assert_null(journal.events[9].param.text);
    assert_formats_as(journal, CLEAN);
}

static void a_file_from_another_editor_reads_the_same(void **state) {
    (void)state;
    Buffer messy = {0};
    buffer_add_text(&messy, "\xEF\xBB\xBF");
    for (const char *c = CLEAN; *c; c++) {
        buffer_add_text(&messy, *c == '\n' ? " \r\n# a remark\r\n\r\n  " : (char[]){*c, '\0'});
    }
    assert_formats_as(parse(messy.data), CLEAN);
    buffer_free(&messy);
}

static void a_bad_recording_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "a.replay:1: not a recording"},
        {"rainbox preset 1", "a.replay:1: not a recording"},
        {"rainbox recording 9", "a.replay:1: this recording has version 9"},
        {"rainbox recording 1\nsed 1", "a.replay:2: unknown setting 'sed' (did you mean 'seed'?)"},
        {"rainbox recording 1\nsize 0x4", "a.replay:2: '0' is not a valid width"},
        {"rainbox recording 1\nsize 100000x4", "a.replay:2: the size"},
        {"rainbox recording 1\nquality best", "a.replay:2: unknown quality"},
        {"rainbox recording 1\n\n1 down spice", "a.replay:3: unknown key 'spice'"},
        {"rainbox recording 1\n1 mouse 0.5", "a.replay:2: expected a number"},
        {"rainbox recording 1\n1 mouse nan 0", "a.replay:2: expected a number"},
        {"rainbox recording 1\n1 zoom 1 2", "a.replay:2: unexpected '2'"},
        {"rainbox recording 1\n1 set a", "a.replay:2: expected NAME=VALUE"},
        {"rainbox recording 1\n5 set a=1\n4 wheel 1", "a.replay:3: tick 4 comes after"},
        {"rainbox recording 1\n99999999999999999999 wheel 1", "a.replay:2: '9999"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Journal journal;
        Error err;
        assert_false(recording_parse(cases[i][0], strlen(cases[i][0]), "a.replay", &journal, &err));
        assert_starts(err.message, cases[i][1]);
    }
}

static void any_numbers_and_text_come_back_exactly(void **state) {
    (void)state;
    Random random = random_seeded(1, 0);
    for (int round = 0; round < 500; round++) {
        char value[12] = {0};
        for (size_t i = 0; i < random_next(&random) % sizeof value; i++)
            value[i] = " \\x41\n\r\t=#\xC3\xA9"[random_next(&random) % 12];
        double x = (double)random_next(&random) / 0x1p64, y = x * x * 1e-9;
        Journal journal = {.width = 1, .height = 1};
        journal_add(&journal, (Event){1, EVENT_PARAM, .param = {"name", value}});
        journal_add(&journal, (Event){2, EVENT_MOUSE, .values = {x, y}});
        Buffer text = {0};
        recording_format(&journal, &text);
        Journal again = parse(text.data);
        assert_string_equal(again.events[0].param.text, value);
        assert_true(again.events[1].values[0] == x && again.events[1].values[1] == y);
        journal_free(&journal);
        journal_free(&again);
        buffer_free(&text);
    }
}

static void a_preset_gives_way_to_values_that_are_already_set(void **state) {
    (void)state;
    static const char text[] = "rainbox preset 1\r\na=1\r\nb=two words\r\n";
    Overrides overrides = {0};
    Error err;
    overrides_set(&overrides, "a", "5");
    assert_true(preset_parse(text, strlen(text), "p", &overrides, &err));
    assert_string_equal(overrides_get(&overrides, "a"), "5");
    assert_string_equal(overrides_get(&overrides, "b"), "two words");
    overrides_free(&overrides);
}

static void a_preset_may_have_spaces_around_its_equals_signs(void **state) {
    (void)state;
    static const char text[] =
        "rainbox preset 1\nk = 0.5\nb\t=\t two words \nc =x\nd =\nold= kept\n";
    Overrides read = {0}, again = {0};
    Error err;
    assert_true(preset_parse(text, strlen(text), "p", &read, &err));
    Buffer written = {0};
    preset_format(&read, &written);
    assert_true(preset_parse(written.data, written.size, "p", &again, &err));
    static const char *const values[][2] = {
        {"k", "0.5"}, {"b", "two words"}, {"c", "x"}, {"d", ""}, {"old", " kept"}};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        assert_string_equal(overrides_get(&read, values[i][0]), values[i][1]);
        assert_string_equal(overrides_get(&again, values[i][0]), values[i][1]);
    }
    buffer_free(&written);
    overrides_free(&read);
    overrides_free(&again);
}

static void moves_within_a_tick_are_one_event(void **state) {
    (void)state;
    Journal journal = {0};
    for (int i = 1; i <= 1000; i++) {
        journal_add(&journal, (Event){7, EVENT_MOUSE, .values = {i, 0}});
        journal_add(&journal, (Event){7, EVENT_WHEEL, .values = {1}});
    }
    assert_int_equal(journal.count, 2);
    assert_true(journal.events[0].values[0] == 1000 && journal.events[1].values[0] == 1000);
    journal_free(&journal);
}

static void a_mouse_that_never_rests_leaves_the_journal_bounded_and_keeps_every_key(void **state) {
    (void)state;
    enum { TICKS = 8 * 3600 * 60, KEY_EVERY = 600 };
    Journal journal = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        journal_add(&journal, (Event){tick, EVENT_MOUSE, .values = {tick, 0}});
        if (tick % KEY_EVERY == 0) journal_add(&journal, (Event){tick, EVENT_DOWN, .key = 4});
        assert_true(journal.count <= JOURNAL_THIN_AT);
    }
    size_t keys = 0;
    for (size_t i = 0; i < journal.count; i++) keys += journal.events[i].kind == EVENT_DOWN;
    assert_int_equal(keys, TICKS / KEY_EVERY);
    journal_free(&journal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_holds_what_its_lines_say),
        cmocka_unit_test(a_file_from_another_editor_reads_the_same),
        cmocka_unit_test(a_bad_recording_is_refused_with_its_line),
        cmocka_unit_test(any_numbers_and_text_come_back_exactly),
        cmocka_unit_test(a_preset_may_have_spaces_around_its_equals_signs),
        cmocka_unit_test(a_preset_gives_way_to_values_that_are_already_set),
        cmocka_unit_test(moves_within_a_tick_are_one_event),
        cmocka_unit_test(a_mouse_that_never_rests_leaves_the_journal_bounded_and_keeps_every_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
