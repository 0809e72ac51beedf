// string.find, match, gmatch and gsub, on the matcher that the watchdog can stop.
#include "lua/library/vm_patterns.h"

#include "lua/library/pattern.h"
#include "lua/vm_state.h"

#include <lualib.h>
#include <string.h>

typedef struct {
    Matcher matcher;
    bool anchored;
    const char *from;        // where to look next; NULL once there is nowhere
    const char *start, *end; // of the latest match
} Search;

// The subject and the pattern are arguments 1 and 2. `from` counts as in string.sub.
static void search_begin(lua_State *L, Search *search, lua_Integer from, bool may_anchor) {
    size_t length, pattern_length;
    Matcher *matcher = &search->matcher;
    matcher->subject = luaL_checklstring(L, 1, &length);
    matcher->subject_end = matcher->subject + length;
    matcher->pattern = luaL_checklstring(L, 2, &pattern_length);
    matcher->pattern_end = matcher->pattern + pattern_length;
    search->anchored = may_anchor && *matcher->pattern == '^';
    matcher->pattern += search->anchored;
    lua_Integer size = (lua_Integer)length;
    lua_Integer skipped = from > 0 ? from - 1 : from == 0 || from < -size ? 0 : size + from;
    search->from = skipped > size ? NULL : matcher->subject + skipped;
    search->start = search->end = NULL;
}

// An empty match just where the last one ended does not count.
static bool search_next(lua_State *L, Search *search) {
    Matcher *matcher = &search->matcher;
    matcher->stop = &vm_of(L)->run->timing.verdict;
    while (search->from) {
        const char *start = search->from, *end = pattern_match(matcher, start);
        if (matcher->error) {
            vm_poll(L);
            luaL_error(L, "%s", matcher->error);
        }
        bool found = end && end != search->end;
        if (search->anchored || (!found && start == matcher->subject_end))
            search->from = NULL;
        else
            search->from = found ? end : start + 1;
        if (!found) continue;
        search->start = start;
        search->end = end;
        return true;
    }
    return false;
}

// With no captures in the pattern, the first is the whole match.
static void push_capture(lua_State *L, const Search *search, int index) {
    PatternCapture capture = {search->start, search->end, false};
    if (index < search->matcher.capture_count)
        capture = search->matcher.captures[index];
    else if (index > 0)
        luaL_error(L, "invalid capture index %%%d in replacement string", index + 1);
    if (!capture.end) luaL_error(L, "unfinished capture");
    if (capture.is_position)
        lua_pushinteger(L, capture.start - search->matcher.subject + 1);
    else
        lua_pushlstring(L, capture.start, (size_t)(capture.end - capture.start));
}

static int push_captures(lua_State *L, const Search *search, int at_least) {
    int count = search->matcher.capture_count ? search->matcher.capture_count : at_least;
    luaL_checkstack(L, count, "too many captures");
    for (int i = 0; i < count; i++) push_capture(L, search, i);
    return count;
}

static bool search_plain(lua_State *L, Search *search) {
    const char *text = search->matcher.pattern, *end = search->matcher.subject_end;
    size_t length = (size_t)(search->matcher.pattern_end - text);
    search->matcher.capture_count = 0;
    for (const char *at = search->from; at && (size_t)(end - at) >= length; at++) {
        vm_poll(L);
        if (length) at = memchr(at, *text, (size_t)(end - at) - length + 1);
        if (!at) break;
        if (memcmp(at, text, length) != 0) continue;
        search->start = at;
        search->end = at + length;
        return true;
    }
    return false;
}

static bool has_magic(lua_State *L, int index) {
    size_t length;
    const char *at = luaL_checklstring(L, index, &length);
    for (const char *end = at + length; at < end; at += strlen(at) + 1)
        if (strpbrk(at, "^$*+?.([%-")) return true;
    return false;
}

static int push_nothing_found(lua_State *L) {
    luaL_pushfail(L);
    return 1;
}

static int l_find(lua_State *L) {
    Search search;
    luaL_checkstring(L, 1);
    bool plain = lua_toboolean(L, 4) || !has_magic(L, 2);
    search_begin(L, &search, luaL_optinteger(L, 3, 1), !plain);
    if (!(plain ? search_plain : search_next)(L, &search)) return push_nothing_found(L);
    lua_pushinteger(L, search.start - search.matcher.subject + 1);
    lua_pushinteger(L, search.end - search.matcher.subject);
    return 2 + push_captures(L, &search, 0);
}

static int l_match(lua_State *L) {
    Search search;
    search_begin(L, &search, luaL_optinteger(L, 3, 1), true);
    return search_next(L, &search) ? push_captures(L, &search, 1) : push_nothing_found(L);
}

static int l_next_match(lua_State *L) {
    Search *search = lua_touserdata(L, lua_upvalueindex(3));
    return search_next(L, search) ? push_captures(L, search, 1) : 0;
}

static int l_gmatch(lua_State *L) {
    Search search;
    search_begin(L, &search, luaL_optinteger(L, 3, 1), false);
    lua_settop(L, 2); // as upvalues, the strings outlive the pointers into them
    *(Search *)lua_newuserdatauv(L, sizeof search, 0) = search;
    lua_pushcclosure(L, l_next_match, 3);
    return 1;
}

enum { REPLACEMENT = 3 }; // gsub's argument

static void add_template(lua_State *L, luaL_Buffer *out, const Search *search) {
    size_t length;
    const char *at = lua_tolstring(L, REPLACEMENT, &length), *end = at + length;
    for (const char *sign; (sign = memchr(at, '%', (size_t)(end - at))); at = sign + 2) {
        luaL_addlstring(out, at, (size_t)(sign - at));
        if (sign[1] == '%') {
            luaL_addchar(out, '%');
        } else if (sign[1] == '0') {
            luaL_addlstring(out, search->start, (size_t)(search->end - search->start));
        } else if (sign[1] >= '1' && sign[1] <= '9') {
            push_capture(L, search, sign[1] - '1');
            luaL_addvalue(out);
        } else {
            luaL_error(L, "invalid use of '%%' in replacement string");
        }
    }
    luaL_addlstring(out, at, (size_t)(end - at));
}

static void add_replacement(lua_State *L, luaL_Buffer *out, const Search *search) {
    if (lua_isstring(L, REPLACEMENT)) {
        add_template(L, out, search);
        return;
    }
    if (lua_istable(L, REPLACEMENT)) {
        push_capture(L, search, 0);
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(L, search, 1), 1);
    }
    if (lua_isstring(L, -1)) {
        luaL_addvalue(out);
        return;
    }
    if (lua_toboolean(L, -1))
        luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    lua_pop(L, 1);
    luaL_addlstring(out, search->start, (size_t)(search->end - search->start));
}

static int l_gsub(lua_State *L) {
    Search search;
    search_begin(L, &search, 1, true);
    luaL_argexpected(L,
                     lua_isstring(L, REPLACEMENT) || lua_istable(L, REPLACEMENT) ||
                         lua_isfunction(L, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    const char *copied = search.matcher.subject;
    for (; count < most && search_next(L, &search); count++, copied = search.end) {
        luaL_addlstring(&out, copied, (size_t)(search.start - copied));
        add_replacement(L, &out, &search);
    }
    luaL_addlstring(&out, copied, (size_t)(search.matcher.subject_end - copied));
    luaL_pushresult(&out);
    lua_pushinteger(L, count);
    return 2;
}

void vm_open_patterns(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"find", l_find}, {"match", l_match}, {"gmatch", l_gmatch}, {"gsub", l_gsub}, {NULL, NULL}};
    vm_replace(L, LUA_STRLIBNAME, functions);
}
