// `tostring`, string.format and string.rep.
#pragma once

#include <lua.h>

void vm_open_strings(lua_State *L);
// As luaL_tolstring, with an object's serial number in place of its address.
const char *vm_push_text(lua_State *L, int index, size_t *length);
