#include "api/core/options.h"

#include "api/math/vector.h"
#include "base/suggest.h"
#include "lua/object.h"

#include <math.h>
#include <string.h>

Options options_check(lua_State *L, int arg, const char *function, const char *const *keys) {
    if (lua_isnoneornil(L, arg)) return (Options){L, 0, function};
    if (!lua_istable(L, arg))
        luaL_error(L, "%s: expected a table of options, got %s", function,
                   object_type_name(L, arg));
    arg = lua_absindex(L, arg);
    // Of several unknown keys the least is named, since Lua's order differs from run to run.
    const char *unknown = NULL;
    for (lua_pushnil(L); lua_next(L, arg); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            luaL_error(L, "%s: options need names (known: %s)", function, suggest_list(keys).text);
        const char *key = lua_tostring(L, -2);
        if (suggest_index(key, keys) < 0 && (!unknown || strcmp(key, unknown) < 0)) unknown = key;
    }
    if (unknown)
        luaL_error(L, "%s: unknown option '%s' (%s)", function, unknown,
                   suggest_hint(unknown, keys).text);
    return (Options){L, arg, function};
}

bool options_push(const Options *options, const char *key) {
    if (!options->index) return false;
    lua_pushstring(options->L, key);
    if (lua_rawget(options->L, options->index) != LUA_TNIL) return true;
    lua_pop(options->L, 1);
    return false;
}

bool options_has(const Options *options, const char *key) {
    if (!options_push(options, key)) return false;
    lua_pop(options->L, 1);
    return true;
}

int options_fail(const Options *options, const char *key, const char *expected) {
    lua_State *L = options->L;
    const char *got = object_type_name(L, -1);
    if (lua_type(L, -1) == LUA_TNUMBER) got = luaL_tolstring(L, -1, NULL);
    return luaL_error(L, "%s: option '%s' must be %s, got %s", options->function, key, expected,
                      got);
}

bool options_bool(const Options *options, const char *key, bool fallback) {
    if (!options_push(options, key)) return fallback;
    if (!lua_isboolean(options->L, -1)) options_fail(options, key, "true or false");
    bool value = lua_toboolean(options->L, -1);
    lua_pop(options->L, 1);
    return value;
}

// NaN unless the value on top is a finite number.
static double top_number(lua_State *L) {
    double value = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
    return isfinite(value) ? value : NAN;
}

double options_number(const Options *options, const char *key, double fallback) {
    if (!options_push(options, key)) return fallback;
    double value = top_number(options->L);
    if (isnan(value)) options_fail(options, key, "a finite number");
    lua_pop(options->L, 1);
    return value;
}

double options_positive(const Options *options, const char *key, double fallback) {
    if (!options_push(options, key)) return fallback;
    double value = top_number(options->L);
    if (!(value > 0)) options_fail(options, key, "a number above 0");
    lua_pop(options->L, 1);
    return value;
}

int options_integer(const Options *options, const char *key, int fallback, int least, int most) {
    if (!options_push(options, key)) return fallback;
    lua_State *L = options->L;
    double value = top_number(L);
    if (!(value >= least && value <= most && value == floor(value))) {
        const char *expected = lua_pushfstring(L, "a whole number from %d to %d", least, most);
        lua_pushvalue(L, -2);
        options_fail(options, key, expected);
    }
    lua_pop(L, 1);
    return (int)value;
}

const char *options_string(const Options *options, const char *key, const char *fallback) {
    if (!options_push(options, key)) return fallback;
    if (lua_type(options->L, -1) != LUA_TSTRING) options_fail(options, key, "a string");
    const char *value = lua_tostring(options->L, -1);
    lua_pop(options->L, 1);
    return value;
}

int options_enum(const Options *options, const char *key, const char *const *names, int fallback) {
    const char *name = options_string(options, key, NULL);
    if (!name) return fallback;
    int index = suggest_index(name, names);
    if (index < 0)
        luaL_error(options->L, "%s: unknown %s '%s' (%s)", options->function, key, name,
                   suggest_hint(name, names).text);
    return index;
}

bool options_vector(const Options *options, const char *key, int size, double *out) {
    static const char *const expected[] = {NULL, NULL, "2 finite numbers", "3 finite numbers",
                                           "4 finite numbers"};
    if (!options_push(options, key)) return false;
    double values[4];
    bool good = vector_read(options->L, -1, values) == size;
    for (int i = 0; good && i < size; i++) good = isfinite(values[i]);
    if (!good) options_fail(options, key, expected[size]);
    memcpy(out, values, (size_t)size * sizeof *out);
    lua_pop(options->L, 1);
    return true;
}
