// Which of Lua's standard library a scene gets.
#pragma once

#include <lua.h>
#include <stdbool.h>

void vm_open_library(lua_State *L);
// As luaL_loadbuffer, but the watchdog can stop it.
int vm_compile(lua_State *L, const char *text, size_t size, const char *name);
bool vm_is_withheld(const char *name); // a standard global that only --trust gives
