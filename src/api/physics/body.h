// A body of fx.physics, from its table and back.
#pragma once

#include "physics/physics.h"

#include <lua.h>

// Reads the table on top. Leaves on the stack the value that `body` points into, which may be nil.
// An error's message has no position, and names only the field.
bool body_read(lua_State *L, PhysicsBody *body, Error *err);
void body_write(lua_State *L, const PhysicsBody *body);      // into the table on top
void body_push_entry(lua_State *L, const WaterEntry *entry); // a table of its fields
