#include "lua/watchdog.h"
#include "os/clock.h"
#include "os/untimed.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <time.h>

#include <cmocka.h>

static const double LIMIT_S = 0.05;

static void ignore(ScriptTiming *timing) { (void)timing; }

static void work(double seconds) {
    clock_t end = clock() + (clock_t)(seconds * CLOCKS_PER_SEC);
    while (clock() < end) {
    }
}

static void make_many_calls(void) {
    for (int i = 0; i < 5000; i++) {
        untimed_begin();
        untimed_end();
    }
}

static void one_long_call_into_the_driver_is_not_a_runaway(void **state) {
    (void)state;
    ScriptTiming timing = {.stop = ignore};
    watchdog_begin(&timing, LIMIT_S);
    untimed_begin();
    clock_sleep(12 * LIMIT_S);
    untimed_end();
    make_many_calls();
    untimed_begin();
    work(12 * LIMIT_S);
    untimed_end();
    watchdog_end(&timing);
    assert_int_equal(timing.verdict, VERDICT_NONE);
}

static void waiting_for_the_driver_again_and_again_is_one(void **state) {
    (void)state;
    ScriptTiming timing = {.stop = ignore};
    watchdog_begin(&timing, LIMIT_S);
    for (int i = 0; i < 1000 && !timing.verdict; i++) {
        make_many_calls();
        untimed_begin();
        clock_sleep(0.05);
        untimed_end();
    }
    watchdog_end(&timing);
    assert_int_equal(timing.verdict, VERDICT_BACKSTOP);
}

static void an_inner_scripts_time_is_its_own(void **state) {
    (void)state;
    ScriptTiming outer = {.stop = ignore}, inner = {.stop = ignore};
    watchdog_begin(&outer, LIMIT_S);
    watchdog_begin(&inner, 10 * LIMIT_S);
    for (int i = 0; i < 1000 && !inner.verdict; i++) work(0.01);
    watchdog_end(&inner);
    clock_sleep(0.03);
    watchdog_end(&outer);
    assert_int_not_equal(inner.verdict, VERDICT_NONE);
    assert_int_equal(outer.verdict, VERDICT_NONE);
}

static atomic_bool stopping;
static atomic_int stops;

static void stop_slowly(ScriptTiming *timing) {
    (void)timing;
    stopping = true;
    clock_sleep(0.02);
    stops++;
    stopping = false;
}

static void freeing_and_ending_wait_for_a_stop_that_is_under_way(void **state) {
    (void)state;
    ScriptTiming timing = {.stop = stop_slowly};
    watchdog_begin(&timing, 0.001);
    while (!stopping) continue;
    watchdog_before_free();
    assert_true(stops > 0);
    while (!stopping) continue;
    watchdog_end(&timing);
    assert_false(stopping);
    int before = stops;
    clock_sleep(0.05);
    assert_int_equal(stops, before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_long_call_into_the_driver_is_not_a_runaway),
        cmocka_unit_test(waiting_for_the_driver_again_and_again_is_one),
        cmocka_unit_test(freeing_and_ending_wait_for_a_stop_that_is_under_way),
        cmocka_unit_test(an_inner_scripts_time_is_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
