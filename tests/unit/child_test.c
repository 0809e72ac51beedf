#include "base/limits.h"
#include "os/child.h"
#include "os/library.h"

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static Error err;
static int parents_own;

static void tell(Child *self) {
    double facts[] = {limit_get(LIMIT_VERTICES), parents_own};
    child_send(self, facts, sizeof facts);
}

static void echo(Child *self) {
    Buffer block = {0};
    while (child_receive_block(self, &block)) {
        puts("what a library prints");
        fflush(stdout);
        child_send_block(self, block.data, block.size);
    }
    buffer_free(&block);
}

static void crash(Child *self) {
    (void)self;
    abort();
}

static const ChildJob TELL = {"tell", tell}, ECHO = {"echo", echo}, CRASH = {"crash", crash};

static void a_child_has_our_limits_and_none_of_our_memory(void **state) {
    (void)state;
    parents_own = 1;
    assert_true(limit_parse("vertices=1234", &err));
    Child child;
    double facts[2];
    assert_true(child_start(&child, &TELL, 1e9, &err));
    assert_true(child_receive(&child, facts, sizeof facts));
    assert_false(child_end(&child));
    assert_true(facts[0] == 1234 && facts[1] == 0);
}

static void blocks_of_any_size_pass_whole_whatever_the_child_prints(void **state) {
    (void)state;
    Child child;
    Buffer sent = {0}, got = {0};
    assert_true(child_start(&child, &ECHO, 1e9, &err));
    for (size_t size = 0; size < 2000000; size = 100 * size + 1) {
        while (sent.size < size) buffer_add(&sent, &(unsigned char){sent.size % 251}, 1);
        assert_true(child_send_block(&child, sent.data, size) && child_receive_block(&child, &got));
        assert_int_equal(got.size, size);
        assert_memory_equal(buffer_text(&got), buffer_text(&sent), size);
    }
    child_end(&child);
    buffer_free(&sent);
    buffer_free(&got);
}

static void a_crash_ends_the_line_and_not_the_parent(void **state) {
    (void)state;
    static char much[1 << 20];
    Child child;
    assert_true(child_start(&child, &CRASH, 1e9, &err));
    assert_false(child_send(&child, much, sizeof much));
    assert_false(child_receive(&child, much, 1));
    assert_false(child_end(&child));
}

static void a_missing_program_or_library_is_an_error(void **state) {
    (void)state;
    Process process;
    const char *arguments[] = {"rainbox-no-such-program", NULL};
    assert_int_equal(process_start(&process, &(ProcessDesc){.arguments = arguments}), ENOENT);
    assert_false(library_load("librainbox-none.so.3", NULL, 0, &err));
    assert_non_null(strstr(err.message, "rainbox-none"));
}

int main(int argc, char **argv) {
    child_serve(argc, argv, (const ChildJob *[]){&TELL, &ECHO, &CRASH, NULL});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_has_our_limits_and_none_of_our_memory),
        cmocka_unit_test(blocks_of_any_size_pass_whole_whatever_the_child_prints),
        cmocka_unit_test(a_crash_ends_the_line_and_not_the_parent),
        cmocka_unit_test(a_missing_program_or_library_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
