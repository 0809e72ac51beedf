// Finds where a line of inline GLSL stands in a scene's Lua files.
#pragma once

#include "glsl/source.h"

// Lua keeps no position for a string, so this looks for the line and its neighbours in the files.
// Without a match, it gives the line that made the shader.
Location inline_source_locate(const Source *source, int line);
