// The one reader of options tables, so that every mistake in one reads alike.
#pragma once

#include "base/error.h"

#include <lua.h>

typedef struct {
    lua_State *L;
    int index; // 0 if the table was left out
    const char *function;
} Options;

// Takes a table or nothing, and raises on a key that is not in `keys`, which ends with NULL.
Options options_check(lua_State *L, int arg, const char *function, const char *const *keys);

// Pushes the value and returns true, or pushes nothing if it is absent.
bool options_push(const Options *options, const char *key);
bool options_has(const Options *options, const char *key);
// Raises "<function>: option '<key>' must be <expected>, got <the value on top>".
int options_fail(const Options *options, const char *key, const char *expected);

bool options_bool(const Options *options, const char *key, bool fallback);
double options_number(const Options *options, const char *key, double fallback); // finite
double options_positive(const Options *options, const char *key, double fallback);
int options_integer(const Options *options, const char *key, int fallback, int least, int most);
// Lasts as long as the table holds it.
const char *options_string(const Options *options, const char *key, const char *fallback);
int options_enum(const Options *options, const char *key, const char *const *names, int fallback);
// Leaves `out` alone and returns false if the option is absent.
bool options_vector(const Options *options, const char *key, int size, double *out);
