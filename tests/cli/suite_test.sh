# The script behind `make test`, which must not let a broken file pass.

run_suite() { (cd "$ROOT" && env OBJ="$OLDPWD/obj" FILTER="$1" bash scripts/dev/run-tests.sh "${@:2}"); }

test_results_are_summed_and_a_crash_or_an_empty_file_counts_as_a_failure() {
    write good_test.sh $'test_one() { true; }\ntest_two() { true; }'
    write bad_test.sh $'test_one() { false; true; }'
    write empty_test.sh ""
    write obj/crash_test $'#!/bin/sh\necho "[       OK ] first"; kill -KILL $$'
    chmod +x obj/crash_test
    expect 1 run_suite "" "$PWD"/{good,bad,empty}_test.sh crash_test.c
    assert_equal "$(tail -n 1 <<<"$stdout")" "3 passed, 3 failed"
}

test_a_filter_passes_over_files_but_must_match_something() {
    write a_test.sh 'test_wanted() { true; }'
    write b_test.lua 'fx.test("other", function(t) t:ok(false) end)'
    expect 0 run_suite wanted "$PWD"/{a_test.sh,b_test.lua} other_test.c
    assert_equal "$(tail -n 1 <<<"$stdout")" "1 passed, 0 failed"
    expect 1 run_suite nothing "$PWD"/{a_test.sh,b_test.lua}
}

test_skipped_tests_are_counted_and_are_no_failure() {
    write a_test.lua 'fx.test("a", function(t) t:skip("no") end) fx.test("b", function(t) t:ok(1) end)'
    write b_test.lua 'fx.test("a", function(t) t:skip("no") end)'
    expect 0 run_suite "" "$PWD"/{a,b}_test.lua
    assert_equal "$(tail -n 1 <<<"$stdout")" "1 passed, 0 failed, 2 skipped"
}
