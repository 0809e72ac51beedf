// A model's own cameras and lamps.
#pragma once

#include "media/model/model.h"

#include <lua.h>

// Sets `cameras` and `lamps` in the table on top of the stack.
void stage_set_fields(lua_State *L, const Model *model);
