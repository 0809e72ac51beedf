#include "api/core/loaded.h"
#include "base/limits.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void count_release(void *releases) { ++*(int *)releases; }

static void a_value_lasts_until_its_files_change(void **state) {
    (void)state;
    static int releases;
    loaded_keep((Loaded){.key = 1, .version = 7, .value = &releases, .release = count_release});
    assert_ptr_equal(loaded_find(1, 7), &releases);
    assert_null(loaded_find(2, 7));
    assert_int_equal(releases, 0);
    assert_null(loaded_find(1, 8));
    assert_int_equal(releases, 1);
}

static void the_least_recently_used_gives_way(void **state) {
    (void)state;
    static int releases[3];
    Error err;
    assert_true(limit_parse("gpu_memory=1000", &err)); // a quarter holds two of 100 bytes
    for (uint64_t i = 0; i < 3; i++) {
        loaded_keep((Loaded){10 + i, 0, &releases[i], count_release, 100});
        assert_non_null(loaded_find(10, 0));
    }
    assert_memory_equal(releases, ((int[]){0, 1, 0}), sizeof releases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_lasts_until_its_files_change),
        cmocka_unit_test(the_least_recently_used_gives_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
