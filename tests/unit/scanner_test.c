#include "glsl/scanner.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static void stripping_comments_keeps_the_lines(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"a // b\r\nc", "a \nc\n"},
        {"a/* b\n */c\rd", "a\n c\nd\n"},
        {"#define A 1 /*\n*/ + \\\n2\nb", "#define A 1   + 2\n\n\nb\n"},
        {"// a \\\nb\nc", "\n\nc\n"},
        {"#include \"a//b\" // c", "#include \"a//b\" \n"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Buffer clean = {0};
        assert_int_equal(scanner_clean(cases[i][0], &clean).open_comment, 0);
        assert_string_equal(clean.data, cases[i][1]);
        buffer_free(&clean);
    }
}

static void a_comment_that_takes_in_code_is_told_from_one_that_does_not(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int line;
        bool stray_byte;
    } cases[] = {
        {"a;\n// \x95\\\r\nb;", 2, true}, {"// /\\\n  b;", 1, false},
        {"// /\\\n // \\\nb;", 2, false}, {"// \\\n\nb;", 0, false},
        {"// a\\b\nc;", 0, false},        {"#define A \\\n 1 // c", 0, false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Buffer clean = {0};
        CommentFaults faults = scanner_clean(cases[i].text, &clean);
        assert_int_equal(faults.swallowing, cases[i].line);
        assert_int_equal(faults.stray_byte, cases[i].stray_byte);
        buffer_free(&clean);
    }
}

// Each token as its kind's letter, its text, and a space.
static void assert_tokens(const char *text, const char *expected) {
    Buffer found = {0};
    Scanner scanner = {.at = text};
    for (Token token; (token = scanner_next(&scanner)).kind != TOKEN_END;)
        buffer_format(&found, "%c:%.*s ", "ewndqs"[token.kind], (int)token.length, token.text);
    assert_string_equal(buffer_text(&found), expected);
    buffer_free(&found);
}

static void text_is_cut_as_the_language_has_it(void **state) {
    (void)state;
    assert_tokens("1.e5 .5f 2e-3 0xE+1 7u", "n:1.e5 n:.5f n:2e-3 n:0xE s:+ n:1 n:7u ");
    assert_tokens("v2.x-e", "w:v2 s:. w:x s:- w:e ");
    assert_tokens(" # line 3 \"a b\"\n\"a", "d:line n:3 q:\"a b\" s:\" w:a ");
    assert_tokens("#define A(x) a##x #\n#\n", "d:define w:A s:( w:x s:) w:a s:## w:x s:# d: ");
}

static void a_token_knows_its_line_and_its_brackets(void **state) {
    (void)state;
    Scanner scanner = {.at = "void f() {\n#define A ((b\n  c[g(d)];\n}\ne"};
    Token b = scanner_find_word(&scanner, "b"), d = scanner_find_word(&scanner, "d");
    Token e = scanner_find_word(&scanner, "e");
    assert_true(b.in_directive && b.line == 2 && b.depth == 1);
    assert_true(!d.in_directive && d.line == 3 && d.depth == 3);
    assert_true(e.line == 5 && e.depth == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stripping_comments_keeps_the_lines),
        cmocka_unit_test(a_comment_that_takes_in_code_is_told_from_one_that_does_not),
        cmocka_unit_test(text_is_cut_as_the_language_has_it),
        cmocka_unit_test(a_token_knows_its_line_and_its_brackets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
