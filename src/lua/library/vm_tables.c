// Table functions whose stock versions differ from run to run, or cannot be stopped.
#include "lua/library/vm_tables.h"

#include "lua/library/vm_pairs.h"
#include "lua/vm_state.h"

#include <limits.h>
#include <lualib.h>
#include <string.h>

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

static const luaL_Reg table_functions[] = {
    {"sort", l_sort}, {"move", l_move}, {"insert", l_insert}, {"remove", l_remove}, {NULL, NULL},
};

void vm_open_tables(lua_State *L) {
    vm_open_pairs(L);
    vm_replace(L, LUA_TABLIBNAME, table_functions);
}
