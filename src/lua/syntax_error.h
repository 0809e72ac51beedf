// Syntax errors whose cause cannot be seen in an editor.
#pragma once

#include <lua.h>

// `text` failed to compile, and Lua's message is on top. Replaces it if the cause is the file's
// encoding, or a character that only looks like ASCII.
void syntax_error_explain(lua_State *L, const char *path, const char *text, size_t size);
