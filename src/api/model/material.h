// A model's materials, as the tables of options that fx.material takes.
#pragma once

#include "api/model/model_cache.h"

#include <lua.h>

// Loads its textures too. `path` is the model's.
void material_push(lua_State *L, CachedModel *cached, const char *path,
                   const ModelMaterial *material);
// Warns of a material library that is missing, and of the maps that no material can use.
void material_warn_of_losses(lua_State *L, const CachedModel *cached, const char *path);
