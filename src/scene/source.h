// From what the user calls a scene to the file that it starts in.
#pragma once

#include "base/error.h"
#include "base/path.h"

// `name` is a file or a folder with main.lua, seen from `folder`, or else a bundled scene's name.
bool source_locate(const char *name, const char *folder, Path *path, Error *err);
// A .frag, .glsl or .json file, which the Shadertoy host runs.
bool source_is_shader(const char *path);

// The bundled scenes' names, sorted and ending with NULL.
const char *const *source_bundled_names(void);
