// `pairs` and `next`, in the order of lua/key_order.h.
#pragma once

#include <lua.h>
#include <stdbool.h>

void vm_open_pairs(lua_State *L);
// Whether `pairs` returned the function. It then acts as `next` does, whatever its upvalues hold.
bool vm_is_pairs_iterator(lua_CFunction function);
