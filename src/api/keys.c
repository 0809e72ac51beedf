#include "api/keys.h"

#include "api/heap.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

typedef enum { RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_OBJECT } Rank;

typedef struct {
    Rank rank;
    int position;    // in the unsorted list
    double number;   // rounded, for an integer beyond 2^53
    int64_t integer; // breaks a tie of numbers; a string's length; an object's serial number
    const char *address;
} Key;

enum { FEW_KEYS = 32 };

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
        return (Key){RANK_STRING, .integer = (int64_t)length, .address = text};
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
    if (a->rank == RANK_STRING) {
        size_t shared = (size_t)(a->integer < b->integer ? a->integer : b->integer);
        int order = memcmp(a->address, b->address, shared);
        if (order) return order;
    }
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    if (a->integer != b->integer) return a->integer < b->integer ? -1 : 1;
    if (a->rank != RANK_OBJECT || a->address == b->address) return 0;
    return (uintptr_t)a->address < (uintptr_t)b->address ? -1 : 1;
}

int keys_compare(lua_State *L, int a, int b) {
    Key first = read_key(L, a), second = read_key(L, b);
    return compare(&first, &second);
}

lua_Integer keys_list_length(lua_State *L, int table) {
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

lua_Integer keys_push_sorted(lua_State *L, int table) {
    table = lua_absindex(L, table);
    luaL_checkstack(L, 6, NULL);
    int room = 0, count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) room++;
    lua_createtable(L, room, 0);
    int list = lua_gettop(L);
    Key few[FEW_KEYS];
    Key *keys = room <= FEW_KEYS ? few : lua_newuserdatauv(L, (size_t)room * sizeof *keys, 0);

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
