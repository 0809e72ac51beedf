// math.random on the stream that the scene has chosen for this phase.
#include "lua/library/vm_random.h"

#include "lua/vm_state.h"

#include <lualib.h>
#include <string.h>

// Drawing again until a masked value fits keeps every result equally likely.
static uint64_t draw_up_to(Random *random, uint64_t most) {
    uint64_t mask = most ? UINT64_MAX >> __builtin_clzll(most) : 0, value;
    do value = random_next(random) & mask;
    while (value > most);
    return value;
}

static int l_random(lua_State *L) {
    Random *random = sandbox_of(L)->random;
    int count = lua_gettop(L);
    if (count == 0) {
        lua_pushnumber(L, (double)(random_next(random) >> 11) * 0x1p-53);
        return 1;
    }
    if (count > 2) return luaL_error(L, "wrong number of arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    if (count == 1 && high == 0) {
        lua_pushinteger(L, (lua_Integer)random_next(random));
        return 1;
    }
    luaL_argcheck(L, low <= high, count, "interval is empty");
    uint64_t value = (uint64_t)low + draw_up_to(random, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(L, (lua_Integer)value);
    return 1;
}

static uint64_t opt_seed(lua_State *L, int arg, int64_t fallback) {
    if (lua_isnoneornil(L, arg)) return (uint64_t)fallback;
    int is_whole;
    uint64_t seed = (uint64_t)lua_tointegerx(L, arg, &is_whole);
    double number = luaL_checknumber(L, arg);
    if (!is_whole) memcpy(&seed, &number, sizeof seed);
    return seed;
}

// With no argument, stock Lua would read the clock.
static int l_randomseed(lua_State *L) {
    Sandbox *sandbox = sandbox_of(L);
    uint64_t seed = opt_seed(L, 1, sandbox->seed), stream = opt_seed(L, 2, 0);
    *sandbox->random = random_seeded(seed, stream);
    lua_pushinteger(L, (lua_Integer)seed);
    lua_pushinteger(L, (lua_Integer)stream);
    return 2;
}

void vm_open_random(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"random", l_random}, {"randomseed", l_randomseed}, {NULL, NULL}};
    lua_getglobal(L, LUA_MATHLIBNAME);
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}
