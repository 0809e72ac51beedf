// A walk notes the table's keys when it starts, as an "order". For a list, that is its length. For
// any other table it is a ring: a table from each key to the next, closed by ENDS.
#include "lua/library/vm_pairs.h"

#include "lua/drain.h"
#include "lua/key_order.h"
#include "lua/vm_state.h"
#include "lua/weak.h"

#include <lualib.h>
#include <string.h>

enum { TABLE = 1, KEY }; // arguments

static char ends; // its address comes before the first key and after the last

// In the registry.
static char rings_key; // weak values: a hash of some keys to their ring, which tables share
static char walks_key; // weak keys: a table to the walk that `next` is making
enum { WALK_ORDER = 1, WALK_KEY };

static inline uint64_t scramble(uint64_t word) {
    const uint64_t golden = 0x9E3779B97F4A7C15U; // 2^64 over the golden ratio
    word = (word ^ word >> 32) * golden;
    word = (word ^ word >> 29) * golden;
    return word ^ word >> 32;
}

// A ring keeps its keys alive, so an address stands for one key for as long as it matters.
static inline uint64_t hash_key(lua_State *L, int index) {
    uint64_t word = (uintptr_t)lua_topointer(L, index);
    if (word) return scramble(word);
    if (lua_isinteger(L, index)) return scramble(scramble((uint64_t)lua_tointeger(L, index)) + 1);
    if (lua_isboolean(L, index)) return scramble(1 + (uint64_t)lua_toboolean(L, index));
    memcpy(&word, &(lua_Number){lua_tonumber(L, index)}, sizeof word);
    return scramble(scramble(word) + 2);
}

// Returns the number of keys.
static lua_Integer push_new_ring(lua_State *L) {
    lua_Integer count = key_order_push_sorted(L, TABLE);
    int keys = lua_gettop(L), ring = keys + 1;
    lua_createtable(L, 0, (int)count + 1);
    lua_pushlightuserdata(L, &ends);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, keys, i);
        lua_rawset(L, ring);
        lua_rawgeti(L, keys, i);
    }
    lua_pushlightuserdata(L, &ends);
    lua_rawset(L, ring);
    lua_remove(L, keys);
    return count;
}

// Sorts only a set of keys that it has not met since the last collection.
static void push_order(lua_State *L) {
    int key = lua_gettop(L) + 1;
    lua_Integer count = 0;
    bool more;
    for (lua_pushnil(L); (more = lua_next(L, TABLE)); lua_settop(L, key), count++)
        if (!lua_isinteger(L, key) || lua_tointeger(L, key) != count + 1) break;
    if (!more) {
        lua_pushinteger(L, count);
        return;
    }
    uint64_t hash = scramble(scramble((uint64_t)count) + 3); // of the keys from 1 to there
    do {
        hash += hash_key(L, key);
        count++;
        lua_settop(L, key);
    } while (lua_next(L, TABLE));

    lua_rawgetp(L, LUA_REGISTRYINDEX, &rings_key);
    if (lua_rawgeti(L, key, (lua_Integer)hash) != LUA_TNIL) return;
    if (push_new_ring(L) != count) return; // the collector took some from a weak table
    lua_pushvalue(L, -1);
    lua_rawseti(L, key, (lua_Integer)hash);
}

enum { UNKNOWN_KEY = 0, FINISHED = 1, FOUND = 2 }; // the last two are the counts of results

// These push the first pair after a key that is still in the table, or nil.

static inline int step_list(lua_State *L, lua_Integer index, lua_Integer length) {
    if (index < 0) return UNKNOWN_KEY;
    for (; index < length; lua_pop(L, 2)) {
        lua_pushinteger(L, ++index);
        if (lua_rawgeti(L, TABLE, index) != LUA_TNIL) return FOUND;
    }
    lua_pushnil(L);
    return FINISHED;
}

// The key is on top, and is replaced: by nil if it is unknown.
static inline int step_ring(lua_State *L, int ring) {
    for (;; lua_pop(L, 1)) {
        int type = lua_rawget(L, ring);
        if (type == LUA_TNIL) return UNKNOWN_KEY;
        if (type == LUA_TLIGHTUSERDATA && lua_touserdata(L, -1) == &ends) break;
        lua_pushvalue(L, -1);
        if (lua_rawget(L, TABLE) != LUA_TNIL) return FOUND;
    }
    lua_pushnil(L);
    return FINISHED;
}

static int step(lua_State *L, int order) {
    if (!lua_istable(L, order))
        return lua_isinteger(L, KEY) ? step_list(L, lua_tointeger(L, KEY), lua_tointeger(L, order))
                                     : UNKNOWN_KEY;
    lua_pushvalue(L, KEY);
    return step_ring(L, order);
}

// Follows the key on top with its value.
static int push_value(lua_State *L) {
    if (lua_isnil(L, -1)) return FINISHED;
    lua_pushvalue(L, -1);
    lua_rawget(L, TABLE);
    return FOUND;
}

// Goes on with the walk that last gave KEY, or else starts one there.
static int l_next(lua_State *L) {
    enum { WALKS = KEY + 1, WALK, ORDER };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &walks_key);
    lua_pushvalue(L, TABLE);
    bool has_walk = lua_rawget(L, WALKS) != LUA_TNIL;
    int results;
    if (lua_isnil(L, KEY)) { // mostly asks whether the table is empty, so it starts no walk
        drain_push_first_key(L, TABLE);
        results = push_value(L);
    } else {
        if (!has_walk) {
            lua_createtable(L, 2, 0);
            lua_replace(L, WALK);
            lua_pushvalue(L, TABLE);
            lua_pushvalue(L, WALK);
            lua_rawset(L, WALKS);
            has_walk = true;
        }
        lua_rawgeti(L, WALK, WALK_ORDER);
        lua_rawgeti(L, WALK, WALK_KEY);
        if (!lua_rawequal(L, -1, KEY)) {
            push_order(L);
            lua_copy(L, -1, ORDER);
            lua_rawseti(L, WALK, WALK_ORDER);
        }
        results = step(L, ORDER);
        if (results == UNKNOWN_KEY) { // one that was cleared meanwhile
            key_order_push_after(L, TABLE, KEY);
            results = push_value(L);
        }
        if (results == FOUND) {
            lua_pushvalue(L, -2);
            lua_rawseti(L, WALK, WALK_KEY);
            return FOUND;
        }
    }
    if (!has_walk) return results;
    lua_pushvalue(L, TABLE);
    lua_pushnil(L);
    lua_rawset(L, WALKS);
    return results;
}

// `next`, with a walk of its own for the table given to `pairs`, so that loops over one table may
// nest and yield.
static int l_iterate(lua_State *L) {
    const int own_table = lua_upvalueindex(1), order = lua_upvalueindex(2);
    if (!lua_rawequal(L, TABLE, own_table)) return l_next(L);
    int order_type = lua_type(L, order), results = UNKNOWN_KEY;
    if (order_type == LUA_TTABLE) {
        lua_pushvalue(L, KEY);
        results = step_ring(L, order);
    } else if (order_type == LUA_TNUMBER && lua_isinteger(L, KEY)) {
        results = step_list(L, lua_tointeger(L, KEY), lua_tointeger(L, order));
    }
    if (results) return results;
    if (!lua_isnoneornil(L, KEY)) return l_next(L);
    push_order(L);
    lua_copy(L, -1, order);
    if (!lua_istable(L, order)) return step_list(L, 0, lua_tointeger(L, order));
    lua_pushlightuserdata(L, &ends);
    return step_ring(L, order);
}

static int l_pairs(lua_State *L) {
    if (luaL_getmetafield(L, TABLE, "__pairs") != LUA_TNIL) return vm_call_replaced(L);
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_pushvalue(L, TABLE);
    lua_pushnil(L);
    lua_pushcclosure(L, l_iterate, 2);
    lua_pushvalue(L, TABLE);
    lua_pushnil(L);
    return 3;
}

bool vm_is_pairs_iterator(lua_CFunction function) { return function == l_iterate; }

void vm_open_pairs(lua_State *L) {
    static const luaL_Reg functions[] = {{"pairs", l_pairs}, {"next", l_next}, {NULL, NULL}};
    lua_newtable(L);
    weak_set_mode(L, "v");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &rings_key);
    lua_newtable(L);
    weak_set_mode(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &walks_key);
    vm_replace(L, LUA_GNAME, functions);
    drain_open(L);
}
