#include "lua/key_order.h"

#include "lua/heap.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

typedef enum { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_OBJECT } Rank;

typedef struct {
    Rank rank;
    int position;    // in the unsorted list
    double number;   // rounded, for an integer beyond 2^53; a string's first bytes
    int64_t integer; // breaks a tie of numbers; a string's length; an object's serial number
    const char *address;
} Key;

enum { FEW_KEYS = 24 };

static Key read_key(lua_State *L, int index) {
    size_t length;
    switch (lua_type(L, index)) {
    case LUA_TNUMBER: {
        // A float key that an integer could hold is stored as one, so in a tie it is 2^63,
        // and must come after the greatest integer.
        int64_t exact = lua_isinteger(L, index) ? lua_tointeger(L, index) : INT64_MAX;
        exact -= lua_isinteger(L, index) && exact > 0;
        return (Key){RANK_NUMBER, .number = lua_tonumber(L, index), .integer = exact};
    }
    case LUA_TSTRING: {
        const char *text = lua_tolstring(L, index, &length);
        int64_t start = 0; // as many bytes as a double holds, which settle most comparisons
        for (size_t i = 0; i < 6; i++)
            start = start << 8 | (i < length ? (unsigned char)text[i] : 0);
        return (Key){RANK_STRING, .number = (double)start, .integer = (int64_t)length,
                     .address = text};
    }
    case LUA_TBOOLEAN: return (Key){RANK_BOOLEAN, .integer = lua_toboolean(L, index)};
    default:
        return (Key){RANK_OBJECT, .integer = (int64_t)heap_serial(L, index),
                     .address = lua_topointer(L, index)};
    }
}

static int compare(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    if (a->rank == RANK_STRING) {
        size_t shared = (size_t)(a->integer < b->integer ? a->integer : b->integer);
        int order = memcmp(a->address, b->address, shared);
        if (order) return order;
    }
    if (a->integer != b->integer) return a->integer < b->integer ? -1 : 1;
    if (a->rank != RANK_OBJECT || a->address == b->address) return 0;
    return (uintptr_t)a->address < (uintptr_t)b->address ? -1 : 1;
}

lua_Integer key_order_push_after(lua_State *L, int table, int key) {
    table = lua_absindex(L, table);
    Key start = key ? read_key(L, key) : (Key){0}, best = {0};
    bool found = false;
    lua_Integer count = 0;
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1), count++) {
        Key other = read_key(L, -2);
        if ((found && compare(&other, &best) >= 0) || (key && compare(&other, &start) <= 0))
            continue;
        best = other;
        found = true;
        lua_copy(L, -2, -3);
    }
    return count;
}

lua_Integer key_order_list_length(lua_State *L, int table) {
    table = lua_absindex(L, table);
    lua_Integer count = 0, length = (lua_Integer)lua_rawlen(L, table);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1), count++) {
        lua_Integer index = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        if (index >= 1 && index <= length) continue;
        lua_pop(L, 2);
        return -1;
    }
    return count == length ? length : -1;
}

// Moves each item of the list to its key's place, a cycle of the permutation at a time.
static void rearrange(lua_State *L, int list, Key *keys, int count) {
    for (int start = 1; start <= count; start++) {
        if (keys[start - 1].position == start) continue;
        lua_rawgeti(L, list, start);
        int place = start;
        for (int from; (from = keys[place - 1].position) != start; place = from) {
            lua_rawgeti(L, list, from);
            lua_rawseti(L, list, place);
            keys[place - 1].position = place;
        }
        lua_rawseti(L, list, place);
        keys[place - 1].position = place;
    }
}

// Most tables are small records, whose keys can wait on the stack and be sorted as they come.
// Returns -1, and pushes nothing, if there are too many.
static int push_few_sorted(lua_State *L, int table) {
    Key keys[FEW_KEYS];
    int top = lua_gettop(L), count = 0;
    for (lua_pushnil(L); lua_next(L, table); count++) {
        if (count == FEW_KEYS) {
            lua_settop(L, top);
            return -1;
        }
        lua_copy(L, -2, -1);
        Key key = read_key(L, -1);
        key.position = count + 1;
        int place = count;
        for (; place > 0 && compare(&key, &keys[place - 1]) < 0; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, top + keys[i].position);
        lua_rawseti(L, -2, i + 1);
    }
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
    return count;
}

lua_Integer key_order_push_sorted(lua_State *L, int table) {
    table = lua_absindex(L, table);
    luaL_checkstack(L, FEW_KEYS + 4, NULL);
    int few = push_few_sorted(L, table), room = 0, count = 0;
    if (few >= 0) return few;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) room++;
    lua_createtable(L, room, 0);
    int list = lua_gettop(L);
    Key *keys = lua_newuserdatauv(L, (size_t)room * sizeof *keys, 0);

    // Making room may have run the collector, which takes keys out of a weak table.
    for (lua_pushnil(L); count < room && lua_next(L, table); count++) {
        keys[count] = read_key(L, -2);
        keys[count].position = count + 1;
        lua_copy(L, -2, -1);
        lua_rawseti(L, list, count + 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare);
    rearrange(L, list, keys, count);
    lua_settop(L, list);
    return count;
}

static int compare_ages(const void *first, const void *second) {
    const Aged *a = first, *b = second;
    if (a->serial != b->serial) return a->serial < b->serial ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

void key_order_sort_by_age(Aged *objects, size_t count) {
    qsort(objects, count, sizeof *objects, compare_ages);
}
