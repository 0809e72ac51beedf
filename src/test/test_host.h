// What case.lua builds `t` from. A test can redefine what case.lua calls, so these trust no caller.
#pragma once

#include <lauxlib.h>

void test_host_push(lua_State *L); // a test.CaseHost
