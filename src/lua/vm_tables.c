// Table functions whose stock versions differ from run to run, or cannot be stopped.
#include "lua/vm_tables.h"

#include "lua/key_order.h"
#include "lua/vm_state.h"

#include <limits.h>
#include <lualib.h>
#include <string.h>

// In the registry, with weak keys: a table to the sorted keys of the walk that `next` is making.
// Item 0 of that list is the position reached.
static const char WALKS[] = "rainbox.walks";

enum { WALK_TABLE = 1, WALK_KEYS, WALK_COUNT, WALK_POSITION }; // upvalues

// Pushes the first pair after `position` that is still there, and returns its position, or 0.
// `keys` is 0 for a list.
static lua_Integer push_pair_after(lua_State *L, int table, int keys, lua_Integer position,
                                   lua_Integer count) {
    while (position++ < count) {
        if (keys)
            lua_rawgeti(L, keys, position);
        else
            lua_pushinteger(L, position);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL) return position;
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 0;
}

static int l_walk(lua_State *L) {
    int keys = lua_isnil(L, lua_upvalueindex(WALK_KEYS)) ? 0 : lua_upvalueindex(WALK_KEYS);
    lua_Integer position = lua_tointeger(L, lua_upvalueindex(WALK_POSITION));
    if (lua_gettop(L) >= 2 && lua_isnil(L, 2)) position = 0; // a loop starts
    position = push_pair_after(L, lua_upvalueindex(WALK_TABLE), keys, position,
                               lua_tointeger(L, lua_upvalueindex(WALK_COUNT)));
    if (!position) return 1;
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(WALK_POSITION));
    return 2;
}

static int l_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) return vm_call_replaced(L);
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushvalue(L, 1);
    lua_Integer count = key_order_list_length(L, 1);
    if (count < 0)
        count = key_order_push_sorted(L, 1);
    else
        lua_pushnil(L);
    lua_pushinteger(L, count);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, l_walk, 4);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

// Needs no sorting, since `next(t)` mostly asks whether a table is empty.
static int push_first_pair(lua_State *L) {
    key_order_push_first(L, 1);
    if (lua_isnil(L, -1)) return 1;
    lua_pushvalue(L, -1);
    lua_rawget(L, 1);
    return 2;
}

// How many of the sorted keys come no later than the value at `key`.
static lua_Integer count_up_to(lua_State *L, int keys, int key) {
    lua_Integer low = 0, high = (lua_Integer)lua_rawlen(L, keys);
    while (low < high) {
        lua_Integer middle = low + (high - low + 1) / 2;
        lua_rawgeti(L, keys, middle);
        if (key_order_compare(L, lua_gettop(L), key) <= 0)
            low = middle;
        else
            high = middle - 1;
        lua_pop(L, 1);
    }
    return low;
}

static int l_next(lua_State *L) {
    enum { TABLE = 1, KEY, ALL_WALKS, KEYS };
    luaL_checktype(L, TABLE, LUA_TTABLE);
    lua_settop(L, KEY);
    lua_getfield(L, LUA_REGISTRYINDEX, WALKS);
    lua_pushvalue(L, TABLE);
    lua_Integer position = 0;
    if (lua_rawget(L, ALL_WALKS) == LUA_TTABLE) {
        lua_rawgeti(L, KEYS, 0);
        lua_rawgeti(L, KEYS, lua_tointeger(L, -1));
        if (lua_rawequal(L, -1, KEY)) position = lua_tointeger(L, -2);
    }
    if (!position) {
        lua_settop(L, ALL_WALKS);
        if (lua_isnil(L, KEY))
            lua_pushnil(L);
        else
            key_order_push_sorted(L, TABLE);
        lua_pushvalue(L, TABLE);
        lua_pushvalue(L, KEYS);
        lua_rawset(L, ALL_WALKS);
        if (lua_isnil(L, KEY)) return push_first_pair(L);
        position = count_up_to(L, KEYS, KEY);
    }
    position = push_pair_after(L, TABLE, KEYS, position, (lua_Integer)lua_rawlen(L, KEYS));
    if (position) {
        lua_pushinteger(L, position);
        lua_rawseti(L, KEYS, 0);
        return 2;
    }
    lua_pushvalue(L, TABLE);
    lua_pushnil(L);
    lua_rawset(L, ALL_WALKS);
    return 1;
}

enum { SORT_LIST = 1, SORT_ORDER, SORT_VALUES }; // stack indices

static bool goes_before(lua_State *L, int a, int b) {
    vm_poll(L);
    bool has_order = !lua_isnil(L, SORT_ORDER);
    if (has_order) lua_pushvalue(L, SORT_ORDER);
    lua_rawgeti(L, SORT_VALUES, a);
    lua_rawgeti(L, SORT_VALUES, b);
    if (has_order) lua_call(L, 2, 1);
    bool before = has_order ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_pop(L, has_order ? 1 : 2);
    return before;
}

// A merge sort of positions. A list that is still in order from the last frame takes one pass.
static void sort_positions(lua_State *L, int *positions, int *spare, int count) {
    if (count < 2) return;
    int half = count / 2;
    sort_positions(L, positions, spare, half);
    sort_positions(L, positions + half, spare, count - half);
    if (!goes_before(L, positions[half], positions[half - 1])) return;
    memcpy(spare, positions, (size_t)half * sizeof *spare);
    for (int left = 0, right = half, out = 0; left < half; out++) {
        bool from_right =
            right < count && (count == 2 || goes_before(L, positions[right], spare[left]));
        positions[out] = from_right ? positions[right++] : spare[left++];
    }
}

static int l_sort(lua_State *L) {
    luaL_checktype(L, SORT_LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, SORT_ORDER)) luaL_checktype(L, SORT_ORDER, LUA_TFUNCTION);
    lua_Integer length = luaL_len(L, SORT_LIST);
    if (length < 2) return 0;
    luaL_argcheck(L, length < INT_MAX / 2, 1, "array too big");
    int count = (int)length;
    lua_settop(L, SORT_ORDER);
    lua_createtable(L, count, 0);
    int *positions = lua_newuserdatauv(L, (size_t)(count + count / 2) * sizeof(int), 0);
    for (int i = 1; i <= count; i++) {
        lua_geti(L, SORT_LIST, i);
        lua_rawseti(L, SORT_VALUES, i);
        positions[i - 1] = i;
    }
    sort_positions(L, positions, positions + count, count);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, SORT_VALUES, positions[i - 1]);
        lua_seti(L, SORT_LIST, i);
    }
    return 0;
}

// Copies items `first` to `last` of the table at 1, in the order that overlapping ranges need.
static void copy_items(lua_State *L, lua_Integer first, lua_Integer last, int target,
                       lua_Integer to) {
    bool backwards = to > first && to <= last && lua_rawequal(L, 1, target);
    for (lua_Integer i = 0; i <= last - first; i++) {
        lua_Integer offset = backwards ? last - first - i : i;
        vm_poll(L);
        lua_geti(L, 1, first + offset);
        lua_seti(L, target, to + offset);
    }
}

static int l_move(lua_State *L) {
    lua_Integer first = luaL_checkinteger(L, 2), last = luaL_checkinteger(L, 3);
    lua_Integer to = luaL_checkinteger(L, 4);
    int target = lua_isnoneornil(L, 5) ? 1 : 5;
    if (!lua_isuserdata(L, 1)) luaL_checktype(L, 1, LUA_TTABLE);
    if (!lua_isuserdata(L, target)) luaL_checktype(L, target, LUA_TTABLE);
    if (last >= first) {
        luaL_argcheck(L, first > 0 || last < LUA_MAXINTEGER + first, 3,
                      "too many elements to move");
        luaL_argcheck(L, to <= LUA_MAXINTEGER - (last - first), 4, "destination wrap around");
        copy_items(L, first, last, target, to);
    }
    lua_pushvalue(L, target);
    return 1;
}

// A few items can give a table any length at all, and so can __len.
static lua_Integer check_length(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer length = luaL_len(L, 1);
    luaL_argcheck(L, length >= 0 && length < LUA_MAXINTEGER, 1, "invalid length");
    return length;
}

static int l_insert(lua_State *L) {
    if (lua_gettop(L) != 3) return vm_call_replaced(L);
    lua_Integer length = check_length(L), position = luaL_checkinteger(L, 2);
    luaL_argcheck(L, position >= 1 && position <= length + 1, 2, "position out of bounds");
    copy_items(L, position, length, 1, position + 1);
    lua_seti(L, 1, position);
    return 0;
}

static int l_remove(lua_State *L) {
    lua_Integer length = check_length(L), position = luaL_optinteger(L, 2, length);
    luaL_argcheck(L, position == length || (position >= 1 && position <= length + 1), 2,
                  "position out of bounds");
    lua_geti(L, 1, position);
    if (position < length) copy_items(L, position + 1, length, 1, position);
    lua_pushnil(L);
    lua_seti(L, 1, position < length ? length : position);
    return 1;
}

static const luaL_Reg base_functions[] = {{"pairs", l_pairs}, {"next", l_next}, {NULL, NULL}};
static const luaL_Reg table_functions[] = {
    {"sort", l_sort}, {"move", l_move}, {"insert", l_insert}, {"remove", l_remove}, {NULL, NULL},
};

void vm_open_tables(lua_State *L) {
    vm_push_weak_table(L);
    lua_setfield(L, LUA_REGISTRYINDEX, WALKS);
    vm_replace(L, LUA_GNAME, base_functions);
    vm_replace(L, LUA_TABLIBNAME, table_functions);
}
