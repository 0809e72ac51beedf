#include "glsl/condition.h"

#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { UNARY = 11, MAX_NESTING = 256 };

// Longer ones come before those that they start with.
static const struct {
    const char *text;
    int rank;
} OPERATORS[] = {{"||", 1}, {"&&", 2}, {"==", 6}, {"!=", 6}, {"<=", 7}, {">=", 7},
                 {"<<", 8}, {">>", 8}, {"|", 3},  {"^", 4},  {"&", 5},  {"<", 7},
                 {">", 7},  {"+", 9},  {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};

static int64_t apply(const char *symbol, int64_t a, int64_t b) {
    bool doubled = symbol[1] == symbol[0], or_equal = symbol[1] == '=';
    switch (symbol[0]) {
    case '|': return doubled ? a || b : a | b;
    case '&': return doubled ? a && b : a & b;
    case '^': return a ^ b;
    case '=': return a == b;
    case '!': return a != b;
    case '<': return doubled ? (int64_t)((uint64_t)a << (b & 63)) : a < b || (or_equal && a == b);
    case '>': return doubled ? a >> (b & 63) : a > b || (or_equal && a == b);
    case '+': return (int64_t)((uint64_t)a + (uint64_t)b);
    case '-': return (int64_t)((uint64_t)a - (uint64_t)b);
    case '*': return (int64_t)((uint64_t)a * (uint64_t)b);
    default: return !b || a == INT64_MIN ? 0 : symbol[0] == '/' ? a / b : a % b;
    }
}

static int find_operator(const Token *token) {
    for (int i = 0; token->kind == TOKEN_SYMBOL && i < (int)COUNT_OF(OPERATORS); i++) {
        const char *text = OPERATORS[i].text;
        if (text[0] == token->text[0] && (!text[1] || token_is(token[1], text + 1))) return i;
    }
    return -1;
}

static int64_t evaluate(const Token **at, int least_rank, int nesting) {
    Token first = **at;
    if (first.kind == TOKEN_END || nesting > MAX_NESTING) return 0;
    ++*at;
    int64_t value = first.kind == TOKEN_NUMBER ? strtoll(first.text, NULL, 0) : 0;
    if (token_is(first, "(")) {
        value = evaluate(at, 0, nesting + 1);
        *at += token_is(**at, ")");
    } else if (first.kind == TOKEN_SYMBOL) {
        value = evaluate(at, UNARY, nesting + 1);
        if (token_is(first, "!")) value = !value;
        if (token_is(first, "~")) value = ~value;
        if (token_is(first, "-")) value = apply("-", 0, value);
    }
    for (int i; (i = find_operator(*at)) >= 0 && OPERATORS[i].rank >= least_rank;) {
        *at += strlen(OPERATORS[i].text);
        value = apply(OPERATORS[i].text, value, evaluate(at, OPERATORS[i].rank + 1, nesting + 1));
    }
    return value;
}

bool condition_holds(const Token *tokens) { return evaluate(&tokens, 0, 0) != 0; }
