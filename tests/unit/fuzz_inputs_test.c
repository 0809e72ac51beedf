// The fuzzers' seeds and finds, as tests. Runs from the top of the checkout.
#include "../fuzz/targets.h"

#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void survives_its_inputs(void **state) {
    const FuzzTarget *target = *state;
    Path folder = path_join("tests/fuzz/inputs", target->name);
    glob_t inputs;
    assert_int_equal(glob(path_join(folder.text, "*").text, 0, NULL, &inputs), 0);
    for (size_t i = 0; i < inputs.gl_pathc; i++) {
        Buffer text = {0};
        Error err;
        assert_true(file_read(inputs.gl_pathv[i], SIZE_MAX, &text, &err));
        target->run(text.data, text.size);
        buffer_free(&text);
    }
    globfree(&inputs);
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(FUZZ_TARGETS)];
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        tests[i] = (struct CMUnitTest){FUZZ_TARGETS[i].name, survives_its_inputs,
                                       .initial_state = (void *)&FUZZ_TARGETS[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
