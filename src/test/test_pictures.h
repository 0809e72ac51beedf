// The assertions on pixels, as scripts/tools/test/case.lua calls them: without the t.
#pragma once

#include "media/image/image.h"

#include <lua.h>

const Image *test_check_image(lua_State *L, int arg);

int l_test_difference(lua_State *L);
int l_test_snapshot(lua_State *L);
int l_test_motion(lua_State *L);
