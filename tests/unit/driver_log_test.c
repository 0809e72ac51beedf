#include "glsl/driver_log.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void each_drivers_errors_give_their_line_and_message(void **state) {
    (void)state;
    static const char *const logs[] = {
        "0:7(15): error: bad",     "0:7(1): preprocessor error: bad",
        "3(7) : error C1008: bad", "0(7) : fatal error C9999: bad",
        "ERROR: 0:7: bad",
    };
    for (size_t i = 0; i < sizeof logs / sizeof *logs; i++) {
        LogEntry entry = driver_log_parse(logs[i]);
        assert_int_equal(entry.line, 7);
        assert_false(entry.warning);
        assert_string_equal(entry.message, "bad");
    }
}

static void warnings_and_plain_text_are_told_apart(void **state) {
    (void)state;
    assert_true(driver_log_parse("0:7(15): warning: odd").warning);
    assert_true(driver_log_parse("0(7) : warning C7050: odd").warning);
    assert_true(driver_log_parse("WARNING: 0:7: odd").warning);
    assert_int_equal(driver_log_parse("1 compilation errors").line, 0);
    assert_string_equal(driver_log_parse("(0) : error C5145: bad").message, "bad");
}

static void errors_follow_a_line_directive(void **state) {
    (void)state;
    Source source;
    Error err;
    Stage stage = {.text = "int a;\n#line 40 \"x.json (Image)\"\nint b;\nint c;\n"};
    assert_true(source_build(&source, &stage, "#define A\n", NULL, &err));
    // The driver's line 6 follows the version, the define and three lines of the text.
    driver_log_compile_error("0(5) : warning C1: odd\n0(6) : error C2: bad\n", &source, &err);
    assert_string_equal(err.message, "x.json (Image):41: bad");
    source_free(&source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_drivers_errors_give_their_line_and_message),
        cmocka_unit_test(warnings_and_plain_text_are_told_apart),
        cmocka_unit_test(errors_follow_a_line_directive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
