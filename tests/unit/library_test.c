// The functions of Lua's library that the sandbox replaces, against the stock ones.
#include "lua/vm.h"

#include <lauxlib.h>
#include <lualib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// Each script logs its calls, a line each. Only whether a call fails counts, not its wording.
static const char PRELUDE[] =
    "local seed, lines = 1, {}\n"
    "function roll(n) seed = seed * 6364136223846793005 + 1 return (seed >> 33) % n + 1 end\n"
    "function pick(list) return list[roll(#list)] end\n"
    "function join(list, most)\n"
    "  local text = '' for _ = 2, roll(most + 1) do text = text .. pick(list) end return text\n"
    "end\n"
    "function log(label, ok, ...)\n"
    "  for i = 1, ok and select('#', ...) or 0 do\n"
    "    label = label .. ' ' .. ('%q'):format((select(i, ...)))\n"
    "  end\n"
    "  lines[#lines + 1] = label .. (ok and '' or ' fails')\n"
    "end\n"
    "function logged() return table.concat(lines, '\\n') end\n";

typedef struct {
    const char *script;
    char *log;
} Job;

static int run_job(lua_State *L) {
    Job *job = lua_touserdata(L, 1);
    if (luaL_dostring(L, PRELUDE) || luaL_dostring(L, job->script) ||
        luaL_dostring(L, "return (logged():gsub('%z', '0'))"))
        return lua_error(L);
    job->log = strdup(lua_tostring(L, -1));
    return 0;
}

static void assert_same_as_stock(const char *script) {
    Job stock = {script, NULL}, ours = {script, NULL};
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    lua_pushcfunction(L, run_job);
    lua_pushlightuserdata(L, &stock);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK) fail_msg("%s", lua_tostring(L, -1));
    lua_close(L);

    Sandbox sandbox = {0};
    Failure failure;
    L = vm_open(&sandbox, &failure.error);
    if (!vm_run(L, run_job, &ours, LIMIT_LOAD_TIME, &failure))
        fail_msg("%s", failure.error.message);
    vm_close(L);

    size_t line = 0;
    for (size_t at = 0; stock.log[at] || ours.log[at]; at++) {
        if (stock.log[at] != ours.log[at])
            fail_msg("stock: %.100s\nours: %.100s", stock.log + line, ours.log + line);
        if (stock.log[at] == '\n') line = at + 1;
    }
    assert_true(line > 0);
    free(stock.log);
    free(ours.log);
}

static void patterns_match_as_in_stock_lua(void **state) {
    (void)state;
    assert_same_as_stock(
        "log(select(2, pcall(string.find, 'a', '(a)%2')):match('invalid capture index %%.'), "
        "true)\n"
        "local parts = { 'a', 'b', 'a', '.', '.', '%a', '%D', '%s', '%w', '%.', '%z', '\\0', '*', "
        "'*',\n"
        "  '+', '-', '?', '(', ')', '()', '(a*)', '(.)', '(.-)', '[ab]', '[^a]', '[a-c%d]', "
        "'[]a]',\n"
        "  '[a-]', '[%]]', '[^%s]', '[', ']', '%', '^', '$', '%1', '%2', '%b()', '%baa', "
        "'%f[%w]',\n"
        "  '%f[^a]', '%f', '%u', '%p', '%X', '\\xE9' }\n"
        "local letters = { 'a', 'a', 'b', 'c', 'B', '1', ' ', '(', ')', '.', ']', '-', '\\0', "
        "'\\xE9' }\n"
        "local fillers = { '', 'x', '%0%0', '<%1>', '%2', '%%', '%', '%y', 7,\n"
        "  { a = 'A', b = false, c = {} }, function(a, b) return b or a == 'a' and 5 end }\n"
        "local function all(...)\n"
        "  local text = ''\n"
        "  for a, b in string.gmatch(...) do text = text .. a .. ',' .. tostring(b) .. ';' end\n"
        "  return text\n"
        "end\n"
        "for _ = 1, 12000 do\n"
        "  local text, pattern, from = join(letters, 9), join(parts, 5), roll(2) == 1 and 1 or "
        "roll(24) - 12\n"
        "  log(('%q %q %d find'):format(text, pattern, from),\n"
        "    pcall(string.find, text, pattern, from, roll(8) == 1))\n"
        "  log('match', pcall(string.match, text, pattern, from))\n"
        "  log('gmatch', pcall(all, text, pattern, from))\n"
        "  log('gsub', pcall(string.gsub, text, pattern, pick(fillers), roll(12) - 2))\n"
        "end\n");
}

static void lists_and_strings_change_as_in_stock_lua(void **state) {
    (void)state;
    assert_same_as_stock(
        "for _ = 1, 2000 do\n"
        "  local list, a, b, c = {}, roll(9) - 2, roll(9) - 2, roll(9) - 2\n"
        "  for i = 1, roll(7) - 1 do list[i] = roll(9) end\n"
        "  log('sort', pcall(table.sort, list, roll(2) == 1 and function(x, y) return x > y end or "
        "nil))\n"
        "  log('insert', pcall(table.insert, list, a, 10))\n"
        "  log('remove', pcall(table.remove, list, roll(3) > 1 and b or nil))\n"
        "  log('move', pcall(function() return table.move(list, a, b, c) == list end))\n"
        "  log('list', true, table.unpack(list, -1, 15))\n"
        "  log('rep', pcall(string.rep, join({ 'a', 'b' }, 3), a, join({ '-' }, 2)))\n"
        "end\n");
}

static void coroutines_behave_as_in_stock_lua(void **state) {
    (void)state;
    assert_same_as_stock(
        "local function closer(fault)\n"
        "  return setmetatable({}, { __close = function() log('closed', true) assert(not fault, 9) "
        "end })\n"
        "end\n"
        "for _, fault in ipairs({ false, true }) do\n"
        "  local function body(a, b)\n"
        "    local _ <close> = closer(fault)\n"
        "    error(select(2, xpcall(coroutine.yield, print, a + b, nil)))\n"
        "  end\n"
        "  local thread, wrapped = coroutine.create(body), coroutine.wrap(body)\n"
        "  for i = 1, 3 do\n"
        "    log('resume', true, coroutine.resume(thread, i, 5))\n"
        "    log('wrap', true, (select(i == 3 and 1 or 2, pcall(wrapped, i, 5))))\n"
        "  end\n"
        "  log('close dead', true, coroutine.close(thread))\n"
        "  thread = coroutine.create(body)\n"
        "  coroutine.resume(thread, 1, 2)\n"
        "  log('close', true, coroutine.close(thread))\n"
        "  log('status', true, coroutine.status(thread), coroutine.close(thread))\n"
        "end\n"
        "log('self', true, coroutine.resume(coroutine.running()))\n"
        "log('close self', pcall(coroutine.close, coroutine.running()))\n"
        "log('handler', true, xpcall(error, function(e) return e + 1 end, 1))\n");
}

static void load_behaves_as_in_stock_lua(void **state) {
    (void)state;
    assert_same_as_stock("local long = 'return x, ' .. ('1 + '):rep(150) .. '0'\n"
                         "local function run(chunk, message) if chunk then return pcall(chunk) end "
                         "return message end\n"
                         "x = 1\n"
                         "log('text', true, run(load(long)))\n"
                         "log('environment', true, run(load(long, 'named', 'bt', { x = 2 })))\n"
                         "log('no environment', true, run(load(long, '=named', nil, nil)))\n"
                         "log('pieces', true, run(load(long:gmatch('...?'))))\n"
                         "log('one piece', true, run(load(long:gmatch('.+'))))\n"
                         "log('syntax', true, run(load('x =')))\n"
                         "log('bad piece', true, (load(function() return {} end)))\n"
                         "log('bad source', pcall(load, {}))\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_match_as_in_stock_lua),
        cmocka_unit_test(lists_and_strings_change_as_in_stock_lua),
        cmocka_unit_test(coroutines_behave_as_in_stock_lua),
        cmocka_unit_test(load_behaves_as_in_stock_lua),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
