// fx.Pose. It never changes.
#pragma once

#include "api/model/model_cache.h"

#include <lua.h>

// Pushes an fx.Pose of the model. Fill in the result before a script can see it.
Pose *pose_push(lua_State *L, CachedModel *cached);
// Equal for equal poses of one model, and 0 for any other value.
uint64_t pose_content_id(lua_State *L, int index);
