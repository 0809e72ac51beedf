// fx.camera.
#pragma once

#include "api/gfx/view.h"

#include <lua.h>

View camera_default_view(void);
// If the value is a camera, gives it as it stands, without the orbit.
bool camera_test(lua_State *L, int index, View *view);
// The camera as the running callback sees it, or raises.
View camera_check(lua_State *L, int index, const char *function);
// The same, turned to look through a cube map's face, 0 to 5.
View camera_check_face(lua_State *L, int index, int face, const char *function);
// The view from which sounds are heard, with the orbit: that of the camera chosen by the second, or
// else of the one that orbits, or else of the first made.
View camera_listener(lua_State *L);
void camera_listen_through(lua_State *L, int index);
void camera_open(lua_State *L);
